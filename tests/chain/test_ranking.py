import math

import pytest

from markos.chain.model import Chain
from markos.errors import BadRequest, Impossible


def test_top_leaves_out_markers_and_punctuation():
    chain = Chain.train("And Ann rowed. And Ann, tired, slept. And so on.")
    assert chain.top(1, length=2) == [(("And", "Ann"), 2)]
    assert chain.top(2, punctuation=True) == [(("And",), 3), ((".",), 3)]
    assert dict(chain.top(length=2, words=["SO"])) == {("And", "so"): 1, ("so", "on"): 1}
    with pytest.raises(BadRequest, match="up to length 3"):
        chain.top(length=4)


def test_compare_by_hand():
    first, second = Chain.train("oar oar oar net", 0), Chain.train("net gull", 1)
    comparison = first.compare(second)
    # The rates are (3/4, 1/4, 0) and (0, 1/2, 1/2), and their mean is (3/8, 3/8, 1/4).
    divergence = (3 / 4 + math.log2(2 / 3) / 4 + math.log2(4 / 3) / 2 + 1 / 2) / 2
    assert comparison.similarity == pytest.approx(1 - divergence) == second.compare(first).similarity
    assert comparison.first == [(("oar",), (3, 0), pytest.approx(2 * 3 * math.log(3 / 2)))]
    assert [each.gram for each in comparison.second] == [("gull",), ("net",)]


def test_similarity_runs_from_zero_to_one(chain):
    assert chain.compare(chain) == (1, [], [])
    assert chain.compare(Chain.train("Zebras graze.")).similarity == 0


def test_compare_only_what_holds_a_listed_word():
    first, second = Chain.train("cold rain fell on hills", 1), Chain.train("warm rain fell on roofs", 1)
    comparison = first.compare(second, length=2, words=["rain"])
    assert comparison.similarity == 0.5
    assert [each.gram for each in comparison.first + comparison.second] == [("cold", "rain"), ("warm", "rain")]
    with pytest.raises(Impossible):
        first.compare(second, words=["snow"])
