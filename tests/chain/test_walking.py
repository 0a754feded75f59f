"""Walks taken in step are the same walks as those taken singly."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from markos.chain.model import Chain
from markos.chain.reading.vocabulary import START
from markos.text.withheld.guard import Guard

SEQUENCES = [list("ab"), list("ab"), list("ab"), list("aab"), list("c")]


def drawn(chain, most):
    walks = chain._tables(Guard()).walker.walks(1 + START, Random(1).random, most)
    items = chain._contents.vocabulary.items
    return Counter(walk and "".join(items[each] for each in walk) for walk in islice(walks, 20_000))


@pytest.mark.parametrize("weights", [[1, 0], [1, 0.3]], ids=["whole counts", "mixed counts"])
def test_each_walk_comes_as_often_as_the_chain_says(weights):
    chain = Chain.mix([Chain.train(SEQUENCES, 1), Chain.train([list("ac"), list("b")], 1)], weights)
    counts = drawn(chain, 1000)
    for walk, count in counts.most_common(5):
        assert count / counts.total() == pytest.approx(10 ** chain.score(list(walk), smoothing="none").log10, abs=0.01)


def test_a_walk_that_goes_on_too_long_is_dropped():
    assert drawn(Chain.train(SEQUENCES, 1), 3).keys() == {"ab", "aab", "c", None}


def test_a_long_run_repeats_with_its_seed_whatever_its_length(chain):
    assert chain.sentences(1500, seed=1, max_copy="off")[:300] == chain.sentences(300, seed=1, max_copy="off")
