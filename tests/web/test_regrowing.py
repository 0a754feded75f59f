import gc
import weakref
from random import Random

import pytest

from markos.errors import Impossible
from markos.generate.line import Line, Origin
from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.web.regrowing import follow, regrow_near
from markos.web.shelf import Forgotten, Shelf


def stitched(*stretches):
    """A line in which each stretch is its own source sentence."""
    line = Line(" ".join(stretches))
    line.tree = Tree([Word(form, "X", "", "", NO_HEAD, "dep") for form in line.split()])
    line.origins = [Origin("", stretch, 0) for stretch in stretches for _ in stretch.split()]
    return line


def test_a_pin_is_not_drawn_to_a_like_word():
    old = stitched("a gull", "saw", "the boat")
    new = stitched("the boat of the miller", "saw", "the boat")
    assert follow(old, new, free={0, 1}) == {2: 5, 3: 6, 4: 7}


def test_a_pin_survives_new_spelling():
    assert follow(stitched("Then", "a", "pear"), stitched("An", "apple"), free={0, 2}) == {1: 0}


@pytest.mark.parametrize("seed", range(5))
def test_pins_stay_on_their_words_through_many_regrowths(model, seed):
    random, shelf = Random(seed), Shelf()
    line = model.sentence(words=11, seed=seed)
    pins = sorted(random.sample(range(11), 2))

    def pinned():
        return [(line.tree[pin].form, line.tree[line.tree[pin].head].relation, line.origins[pin]) for pin in pins]

    expected = pinned()
    for step in range(6):
        new, pins, fresh = regrow_near(shelf.get(shelf.put(line)), random.randrange(len(line.tree)), pins, step)
        assert new != line
        assert set(fresh).isdisjoint(pins)
        line = new
        assert pinned() == expected


def test_a_sentence_that_is_all_pinned_says_so(model):
    line = model.sentence(seed=1)
    with pytest.raises(Impossible, match="Unpin"):
        regrow_near(line, 0, range(len(line.tree)), seed=1)


def test_the_shelf_forgets_what_was_used_longest_ago(model):
    shelf = Shelf(capacity=2)
    first, second, third = model.sentences(3, seed=1)
    first_key, second_key = shelf.put(first), shelf.put(second)
    shelf.get(first_key)
    shelf.put(third)
    assert shelf.get(first_key) == first
    with pytest.raises(Forgotten):
        shelf.get(second_key)


def test_the_shelf_lets_go_of_a_regrown_line_s_grammar(model):
    shelf = Shelf()
    line = regrow_near(model.sentence(seed=1), 0, [], seed=1).line
    key, speller = shelf.put(line), weakref.ref(line.nursery.speller)
    del line
    gc.collect()
    assert speller() is None
    assert shelf.get(key).sources
