import re
from itertools import pairwise

import pytest
from trees import model

from markos.corpus.frames import count_frames
from markos.grammar.steps import MARK

pytestmark = pytest.mark.usefixtures("brief_picking")

CHASES = "The/DT/det/dog dog/NN/nsubj/chases chases/VBZ the/DT/det/cart cart/NN/obj/chases ."
EATS = "A/DT/det/goat goat/NN/nsubj/eats eats/VBZ my/PRP$/nmod:poss/hat hat/NN/obj/eats ."


def grafts_in(derivation):
    return [each for graft in derivation.grafts for each in [graft, *(grafts_in(graft.donor) if graft.donor else ())]]


def is_one_frame(before, after, frames):
    """Whether a placeholder became one of its frames. Across crossing arcs, the parts may land apart."""
    old, new = before.split(), sorted(after.split())
    return any(
        sorted(old[:at] + old[at + 1 :] + frame.split()) == new
        for at, placeholder in enumerate(old)
        for frame in frames.get(placeholder, ())
    )


@pytest.mark.parametrize("style", [{}, {"wild": 0.6}, {"classic": True}], ids=str)
def test_each_step_is_a_frame_of_the_model_or_a_marked_graft(sample, style):
    frames = count_frames(sample.trees)
    for line in sample.sentences(60, seed=1, **style):
        steps = line.steps[:-1]
        for before, after in pairwise(steps):
            assert MARK in after or is_one_frame(before.partition(MARK)[0], after, frames), (before, after)
        grafts = [graft for graft in grafts_in(line.derivation) if not graft.is_classic]
        assert sum(MARK in step for step in steps) == len(grafts)
        assert bool(grafts) or style


def test_a_derivation_and_its_rules_print_themselves():
    line = model([CHASES, EATS]).sentence(start="the dog", end="my hat", include="eats", seed=0)
    assert repr(line.derivation).splitlines() in (
        ["The dog eats my hat.", "  pattern 'The dog chases the cart.'", "  'chases the cart' → 'eats my hat'"],
        ["The dog eats my hat.", "  pattern 'A goat eats my hat.'", "  'A goat' → 'The dog'"],
    )
    rules = [repr(line.draw.grammar.rule(rule)) for rule in line.draw.rules]
    assert rules[0].startswith("ROOT → S")
    assert "".join(re.findall("'(.*)'", "\n".join(rules))) == "the dog eats my hat."


def test_a_regrown_line_carries_on_from_the_one_before(harbour):
    line = harbour.sentence(seed=2)
    new = line.regrow(next(at for at, word in enumerate(line.tree) if word.relation == "obj"), seed=1)
    assert new.steps[: len(line.steps)] == line.steps
    assert MARK in new.steps[len(line.steps)]
    assert new.derivation.pattern.sentence.text == line
    assert 0 < len(new.kept) < len(line.tree)
    assert all(line.origins[before] == new.origins[after] for before, after in new.kept.items())
