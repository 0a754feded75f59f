import random
import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.chain.model import Chain
from markos.chain.writing import writer
from markos.errors import BadRequest, GaveUp, Impossible, UnknownKeyword
from markos.text.text import Text
from markos.text.words import bare, words

tiny_corpora = st.lists(st.lists(st.sampled_from("abc"), min_size=2, max_size=5), min_size=1, max_size=4)


def everything(chain, **options):
    """All that a chain can write, which it must then say is all."""
    with pytest.raises(Impossible) as raised:
        chain.sentences(10**6, seed=1, **options)
    found = raised.value.found
    assert len(found) == len(set(map(tuple, found)))
    return found


def possible(chain, most):
    """By brute force, each sentence of up to `most` items and its probability."""
    candidates = [each for length in range(1, most + 1) for each in product(chain.vocabulary, repeat=length)]
    scores = chain.scores(candidates, smoothing="none")
    return {each: 10**score.log10 for each, score in zip(candidates, scores, strict=True) if not score.unseen}


def is_new(sentence, source, run=None):
    """The copy limit, from its definition. `source` is a list of sentences."""
    ours, theirs = [bare(word) for word in words(sentence)], [[bare(word) for word in words(s)] for s in source]
    window = 1 + (run or min(12, max(4, len(ours) // 2)))
    running = f" {' '.join(word for each in theirs for word in each)} "
    copied = any(f" {' '.join(ours[at : at + window])} " in running for at in range(len(ours) - window + 1))
    return ours not in theirs and not copied


@given(tiny_corpora, st.integers(0, 2), st.integers(1, 5), st.integers(0, 2))
def test_a_length_gives_exactly_the_sentences_of_that_length(sequences, order, most, slack):
    chain, least = Chain.train(sequences, order), max(most - slack, 1)
    expected = {each for each in possible(chain, most) if len(each) >= least}
    assert set(map(tuple, everything(chain, items=(least, most)))) == expected


@given(tiny_corpora, st.integers(1, 2), st.integers(1, 11), st.sampled_from([None, 2, 3]))
def test_max_chars_and_the_copy_limit_give_exactly_the_new_sentences_that_fit(sequences, order, most, run):
    source = [" ".join(each) for each in sequences]
    chain = Chain.train([Text("", source, True)], order)
    fitting = map(" ".join, possible(chain, (most + 1) // 2))
    assert set(everything(chain, max_chars=most, max_copy=run)) == {s for s in fitting if is_new(s, source, run)}


@pytest.mark.parametrize("length", [None, 3])
def test_draws_follow_the_chain_with_or_without_a_length(length):
    chain = Chain.train(["a, b", "a b; c", "b, a, c", "c", "a b", "c; c"], 1, lines=True)
    exact = {" ".join(each): p for each, p in possible(chain, 6).items()}
    exact = {re.sub(" (?=[,;])", "", text): p for text, p in exact.items() if length in (None, len(words(text)))}
    total = sum(exact.values()) if length else 1
    drawn = Counter(chain.generate(seed=seed, words=length, max_copy="off") for seed in range(3000))
    assert max(abs(drawn[text] / 3000 - p / total) for text, p in exact.items()) < 0.025


def test_a_rare_length_is_computed_and_not_retried():
    chain = Chain.train([[0]] * 1000 + [[0, 0]], 1)  # 400 items has a chance of 10^-1200
    assert chain.generate(items=400) == [0] * 400


@pytest.mark.parametrize("options", [{}, {"words": 9}, {"words": "12-14"}, {"max_chars": 40}, {"start": "“The"}])
@pytest.mark.parametrize("smoothing", [None, "kneser-ney", "add-k"])
def test_prose_is_new_and_well_closed(chain, harbour, options, smoothing):
    source = re.split(r"(?<!Mrs)[.:]”?\s+", harbour)
    sentences = chain.sentences(30, seed=2, smoothing=smoothing, **options)
    assert len(set(sentences)) == 30
    for sentence in sentences:
        assert is_new(sentence, source)
        assert set(words(sentence)) <= set(words(harbour))
        assert re.fullmatch(r"[^“”]*(“[^“”]*”[^“”]*)*", sentence)
        assert re.fullmatch(r"[^()]*(\([^()]*\)[^()]*)*", sentence)
        assert len(words(sentence)) in {9: [9], "12-14": [12, 13, 14]}.get(options.get("words"), range(1, 999))
        assert len(sentence) <= options.get("max_chars", 9999)
        assert sentence.startswith(options.get("start", ""))


@pytest.mark.parametrize("length", [None, 4, 9])
def test_prose_ends_with_a_stop_though_a_lead_in_did_not(harbour, length):
    chain = Chain.train(harbour, 2)
    assert chain.next("follows:", smoothing="none") == {"</s>": 1}
    found = (
        chain.sentences(100, seed=1, max_copy="off")
        if length is None
        else everything(chain, words=length, max_copy="off")
    )
    assert found
    assert all(re.search(r"[.!?]”?$", sentence) for sentence in found)


def test_smoothing_takes_unseen_steps_only_when_asked():
    def unseen(**options):
        drawn = Chain.train([list("abcd"), list("abd")], 1).sentences(2, seed=3, **options)
        return [each for each in drawn if "".join(each) not in ("abcd", "abd")]

    assert not unseen()
    assert unseen(smoothing="add-k")


@pytest.mark.parametrize("start", ["The", "watched", "the cook", "Strangely enough, Zed watched the"])
def test_start_may_be_shorter_or_longer_than_the_order(harbour, start):
    sentence = Chain.train(harbour, 2).generate(start=start, words=11, seed=1, max_copy="off")
    assert sentence.startswith(start + " ")
    assert len(words(sentence)) == 11


def test_a_start_that_leads_nowhere(chain):
    with pytest.raises(Impossible, match="never has “zebra”"):
        chain.generate(start="The zebra")
    assert chain.generate(start="The zebra", smoothing="kneser-ney", seed=1).startswith("The zebra")
    with pytest.raises(Impossible, match="already longer"):
        chain.generate(start="The cook watched", words=2)


def test_the_unknown_word_is_never_written(harbour):
    chain = Chain.train(harbour, 1, vocab=25)
    for smoothing in (None, "good-turing"):
        written = {word for each in chain.sentences(20, seed=1, smoothing=smoothing) for word in words(each)}
        assert written <= set(words(" ".join(chain.vocabulary)))


def test_invented_words_are_not_in_the_list():
    names = ["marina", "carina", "corinne", "martin"]
    chain = Chain.train(names, 2, level="char", lines=True)
    assert set(everything(chain)) == set(everything(chain, max_copy="off")) - set(names) != set()
    assert {len(each) for each in everything(chain, items=7)} == {7}
    assert Chain.train("tern", 1, level="char").generate() == "tern"  # there is nothing to invent


def test_lines_of_verse_end_as_lines_do():
    chain = Chain.train("Low over the marsh,\nhigh over the town", 1, lines=True)
    assert set(everything(chain)) == {"Low over the town", "high over the marsh,"}


def test_too_few_sentences_is_an_error_that_names_the_remedy():
    with pytest.raises(Impossible, match=r"no new sentence\. Allow copying with --max-copy off"):
        Chain.train("Rain fell all night.").generate()
    with pytest.raises(Impossible, match=r"only 1 sentence, not 2\. Ask for fewer"):
        Chain.train("Rain fell all night.").sentences(2, max_copy="off")


def test_the_search_never_spins(chain, monkeypatch):
    monkeypatch.setattr(writer, "_SEARCH_BUDGET", 500)
    with pytest.raises(GaveUp, match="gave up with 0 of the 1"):
        chain.generate(words=30, max_chars=100)
    with pytest.raises(GaveUp, match="at most"):
        chain.generate(words=10**9)


def test_seeds_repeat_and_leave_the_global_state_alone(chain):
    before = random.getstate()
    assert chain.sentences(9, seed=4)[:3] == chain.sentences(3, seed=4) != chain.sentences(3, seed=5)
    assert random.getstate() == before


def test_weights_are_shares_whatever_the_size_of_each_text():
    small, large = Chain.train([["a", "x"]], 2), Chain.train([["b", "x", "y"]] * 50, 1)
    mixed = Chain.mix([small, large], [70, 30]).smoothed("none")
    assert mixed.order == 1
    assert mixed.next() == pytest.approx({"a": 0.7, "b": 0.3})
    assert sorted(map("".join, everything(mixed))) == ["ax", "axy", "bx", "bxy"]
    assert everything(Chain.mix([small, large], [1, 0])) == [["a", "x"]]


def test_a_mix_copies_neither_source():
    mixed = Chain.mix([Chain.train("Ann rows home.", 1), Chain.train("Bo rows away.", 1)])
    assert set(everything(mixed)) == {"Ann rows away.", "Bo rows home."}


@pytest.mark.parametrize("weights", [[1], [0, 0], [-1, 2], [float("nan"), 1], ["a", "b"]])
def test_bad_weights(chain, weights):
    with pytest.raises(BadRequest, match="--weights"):
        Chain.mix([chain, chain], weights)


def test_levels_do_not_mix(chain):
    with pytest.raises(BadRequest, match="different levels"):
        Chain.mix([chain, Chain.train("tern", level="char")])


@pytest.mark.parametrize(
    "options",
    [{"words": 0}, {"words": "9-3"}, {"words": 2.5}, {"max_chars": 0}, {"max_copy": 0}, {"seed": "x"}, {"start": 3}],
)
def test_bad_requests(chain, options):
    with pytest.raises(BadRequest):
        chain.generate(**options)


def test_an_unknown_keyword_is_an_error(chain):
    with pytest.raises(UnknownKeyword, match="max_char"):
        chain.generate(max_char=40)
