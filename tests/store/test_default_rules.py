"""A huge corpus's default grammar, on a small scale."""

from itertools import islice

import numpy as np
import pytest
from trees import FARM, prose

from markos.corpus.source import Source
from markos.generate.drawing import seeded
from markos.generate.request import Request
from markos.generate.search import Search
from markos.model import Model
from markos.store import default_rules
from markos.store.contents import Contents
from markos.text.words import words

pytestmark = pytest.mark.usefixtures("brief_picking")

TEXTS = {"long": prose(1500), "middling": prose(500, seed=1), "short": prose(30, FARM)}


@pytest.fixture(scope="module")
def contents():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(default_rules, "MOST_WORDS", 4000)
        contents = Contents([Source(name, "en", name, trees) for name, trees in TEXTS.items()])
        _ = contents.tables
        yield contents


def test_the_sample_is_bounded_and_even_and_has_the_short_text_whole(contents):
    sampled = default_rules.sampled_sentences(contents.tables.corpus)
    trees = [tree for trees in TEXTS.values() for tree in trees]
    assert sum(len(words(trees[row].text)) for row in sampled) == pytest.approx(4000, rel=0.1)
    assert np.ptp(np.diff(sampled[sampled < 1500])) <= 1
    assert sampled[-30:].tolist() == list(range(2000, 2030))
    assert len(trees) - len(sampled) in Model([contents]).info()["left_out"].values()


def test_each_text_keeps_its_share_and_each_stretch_its_source(contents):
    lines = list(islice(Search(Model([contents])._grammars, Request(), seeded(1)), 1000))  # as drawn, unpicked
    patterns = [line.derivation.pattern.sentence.source for line in lines]
    assert patterns.count("long") / 1000 == pytest.approx(0.74, abs=0.07)
    assert "short" in patterns
    for stretch in (stretch for line in lines[:100] for stretch in line.sources):
        assert " ".join(words(stretch.text.lower())) in " ".join(words(stretch.sentence.lower()))


def test_the_copy_limit_covers_the_sentences_outside_the_sample(contents):
    source = {tree.text for trees in TEXTS.values() for tree in trees}
    assert source.isdisjoint(Model([contents]).sentences(2000, seed=2))
