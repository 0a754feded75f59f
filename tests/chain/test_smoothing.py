"""Counts and probabilities, by hand and by brute force."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from markos.chain.arrays import tally
from markos.chain.counting.smoothing import NAMES, _katz_ratios
from markos.chain.model import Chain
from markos.errors import BadRequest, Impossible

corpora = st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=8), min_size=1, max_size=25)
queries = st.lists(st.integers(0, 5), max_size=5)


def trained(sequences, order, **how):
    return Chain.train(sequences, min(order, max(map(len, sequences))), **how)


def by_hand(smoothing, **numbers):
    """Bigrams: <s> a ×3, a b ×2, a c, b </s> ×2, c </s>. With the end and the unknown item, V is 5."""
    return Chain.train(["a b", "a b", "a c"], 1, lines=True, smoothing=smoothing, **numbers)


def test_condescendences():
    chain = Chain.train(["condescendences"], order=2, level="char", smoothing="none")
    assert chain.next("de") == {"s": 0.5, "n": 0.5}
    assert chain.next("e") == {"s": 0.5, "n": 0.5}
    assert chain.next("c") == approx({"e": 2 / 3, "o": 1 / 3})
    assert chain.next("c", at_start=True) == {"o": 1}
    assert chain.generate(start="co").startswith("cond")


def test_none_by_hand():
    chain = by_hand("none")
    assert chain.next("a") == approx({"b": 2 / 3, "c": 1 / 3})
    assert chain.score("a c").log10 == approx(math.log10(1 / 3))
    assert chain.score("a c").perplexity == approx(3 ** (1 / 3))
    assert (chain.score("a a b").log10, chain.score("a a b").unseen) == (-math.inf, "a a")
    with pytest.raises(Impossible, match=r"never has “z”.*--smoothing"):
        chain.next("a z")


def test_add_k_by_hand():
    assert by_hand("add-k").next("a") == approx({"b": 3 / 8, "c": 2 / 8, "a": 1 / 8, "</s>": 1 / 8, "<unk>": 1 / 8})
    assert by_hand("add-k").next("z")["b"] == approx(1 / 5)
    assert by_hand("add-k", k=0.5, multiplier=10).next("a")["b"] == approx(20.5 / 32.5)
    assert by_hand(None, k="auto").next("a")["b"] == approx((2 + 1 / 5) / (3 + 1))


def test_auto_k_leaves_out_what_was_seen_ten_times():
    chain = Chain.train(["a"] * 10 + ["b"] * 9, 1, lines=True, k="auto")  # L = 2: <s> b, and b </s>
    assert chain.next()["a"] == approx((10 + 1 / 2) / (19 + 4 / 2))


def test_witten_bell_by_hand():
    alone = {item: (count + 4 / 5) / (9 + 4) for item, count in [("a", 3), ("b", 2)]}
    following = by_hand("witten-bell").next("a")
    assert following["b"] == approx((2 + 2 * alone["b"]) / (3 + 2))
    assert following["a"] == approx(2 * alone["a"] / (3 + 2))


def test_kneser_ney_by_hand():
    # a, b and c each follow one item, and the end follows two. No item follows three, so D is 0.5, 1, 1.5.
    b_alone = (1 - 0.5) / 5 + (0.5 * 3 + 1) / 5 / 5
    assert by_hand("kneser-ney").next("z")["b"] == approx(b_alone)
    assert by_hand("kneser-ney").next("a")["b"] == approx((2 - 1) / 3 + (1 + 0.5) / 3 * b_alone)


def test_kneser_ney_estimates_its_discounts_by_hand():
    # With the end, n₁ = 4, n₂ = 2, n₃ = n₄ = 1, and N = 15. So Y = 1/2, D₁ = 1 − 2Y·2/4 = 1/2,
    # D₂ = 2 − 3Y·1/2 = 5/4 and D₃ = 3 − 4Y·1/1 = 1. They spare 4/2 + 2·5/4 + 2·1 = 6.5, for V = 9.
    following = Chain.train([list("abcddeefffgggg")], 0).next()
    expected = {"<unk>": 0, "a": 1 - 1 / 2, "d": 2 - 5 / 4, "f": 3 - 1, "g": 4 - 1}
    assert {item: following[item] * 15 - 6.5 / 9 for item in expected} == approx(expected)


def test_good_turing_by_hand():
    # n₁ = 10, n₂ = 3, n₃ = 1 and the end is seen 7 times: N = 26. At k = 2, A = 3/10, so
    # d₁ = (6/10 − A) / (1 − A) = 3/7 and d₂ = (3/6 − A) / (1 − A) = 2/7. The unseen get n₁/N, as Good says.
    chain = Chain.train(["abc", "def", "ghij", "kk", "ll", "mm", "nnn"], 0, level="item", smoothing="good-turing")
    expected = {"a": 3 / 7 / 26, "k": 2 * 2 / 7 / 26, "n": 3 / 26, "<unk>": 10 / 26}
    assert {item: chain.next()[item] for item in expected} == approx(expected)
    assert _katz_ratios([0, 2, 2, 1, 0, 0, 0]) == [1, 0.5, 1]


def test_good_turing_backs_off_by_hand():
    # Singletons are halved. Alone: a 3/9, b 2/9, c 0.5/9. After a: b 2/3, c 1/6, and 1/6 is left for the rest.
    following = by_hand("good-turing").next("a")
    assert (following["b"], following["c"]) == approx((2 / 3, 1 / 6))
    assert following["a"] == approx(1 / 6 * (3 / 9) / (1 - 2.5 / 9))


@pytest.mark.parametrize("smoothing", NAMES)
@given(corpora, st.integers(0, 3), queries, st.booleans(), st.sampled_from([None, 2]), st.booleans())
def test_distributions_sum_to_one(smoothing, sequences, order, context, at_start, vocab, mixed):
    chain = trained(sequences, order, smoothing=smoothing, vocab=vocab)
    seen = sequences[0][:2]
    if mixed:
        chain, seen = Chain.mix([chain, Chain.train([[0, 1, 1, 2]], 3)], [3, 1.7]), [0, 1]
    assert sum(chain.next(seen, at_start=at_start).values()) == approx(1)
    if smoothing != "none":
        following = chain.next(context, at_start=at_start)
        assert sum(following.values()) == approx(1)
        assert set(following) == {*chain.vocabulary, "</s>", "<unk>"}


@given(corpora, st.integers(0, 3), queries, st.sampled_from(NAMES[1:]))
def test_a_score_is_the_product_of_next(sequences, order, query, smoothing):
    chain = trained(sequences, order, smoothing=smoothing)
    steps = [chain.next(query[:place], at_start=True) for place in range(len(query) + 1)]
    expected = sum(
        math.log10(step.get(item, step["<unk>"])) for step, item in zip(steps, [*query, "</s>"], strict=True)
    )
    assert [each.log10 for each in chain.scores([[0], query])] == approx([chain.score([0]).log10, expected])


@given(corpora, st.integers(0, 4))
def test_counts_match_a_counter(sequences, order):
    chain = trained(sequences, order)
    for length in range(1, chain.order + 2):
        expected = Counter(tuple(s[at : at + length]) for s in sequences for at in range(len(s) - length + 1))
        found = chain.top(10_000, length=length)
        assert dict(found) == expected
        assert [count for _, count in chain.top(3, length=length)] == sorted(expected.values(), reverse=True)[:3]


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**62)))
def test_tally_matches_numpy(keys):
    distinct, places = tally(np.array(keys, np.int64))
    assert distinct.tolist() == sorted(set(keys))
    assert distinct[places].tolist() == keys


@pytest.mark.parametrize(
    "how",
    [{"smoothing": "laplace"}, {"k": 0}, {"k": "some"}, {"multiplier": math.inf}, {"smoothing": "none", "k": 1}],
)
def test_bad_smoothing(how):
    with pytest.raises(BadRequest):
        Chain.train("a b", 1, **how)
