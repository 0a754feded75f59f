import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import FARM, model, prose, source

from markos.corpus.layout import lay_out
from markos.corpus.splicing import join, select
from markos.generate import grammars
from markos.grammar.treebank import Treebank

pytestmark = pytest.mark.usefixtures("brief_picking")

TREES = prose(8) + prose(6, FARM)
WHOLE = join([lay_out(source(TREES[:8])), lay_out(source(TREES[8:]))])


def contents(corpus):
    """Without the numbering of words, which depends on what else a corpus has held."""
    vocabulary = corpus.vocabulary()
    columns = (corpus.text, corpus.offset, corpus.word_at, corpus.first, corpus.flaw, *corpus.links)
    return (
        [np.asarray(column).tolist() for column in (*columns, *corpus.sites, *corpus.subtrees)],
        [vocabulary[word] for word in corpus.spelling],
        [Treebank(corpus).sentence(sentence).text for sentence in range(len(corpus.source))],
    )


@given(st.sets(st.integers(0, len(TREES) - 1), min_size=1).map(sorted))
def test_selecting_from_joined_corpora_is_the_same_as_laying_those_sentences_out(chosen):
    selected = select(WHOLE, np.array(chosen))
    assert contents(selected) == contents(lay_out(source([TREES[at] for at in chosen])))
    assert selected.number.tolist() == chosen


def test_a_long_text_is_served_from_a_sample(monkeypatch):
    monkeypatch.setattr(grammars, "LONGEST_WHOLE", 1000)
    monkeypatch.setattr(grammars, "_SAMPLE", 800)
    long = model(prose(300))
    originals = {tree.text for tree in long.trees}
    for line in long.sentences(5, seed=1, wild=0.3):
        assert len(line.draw.grammar.corpus.spelling) <= 800
        node = next(at for at, word in enumerate(line.tree) if word.relation == "obj")
        assert {stretch.sentence for stretch in line.regrow(node, seed=1).sources} <= originals
