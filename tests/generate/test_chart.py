"""The chart against brute force, on small random grammars."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import source, tree

from markos import Impossible
from markos.corpus.layout import lay_out
from markos.generate.charting import chart_for
from markos.generate.grammars import Grammars
from markos.generate.listing import all_sentences
from markos.generate.request import Request
from markos.generate.search import Search
from markos.grammar.builder import RuleBuilder
from markos.grammar.grammar import Grammar
from markos.grammar.rules import NOTHING, ROOT
from markos.grammar.treebank import Treebank
from markos.store.tables import copy_index, running_words

WORDS = ["red", "bed", "river", "sang", "alone"]
CORPUS = lay_out(
    source(
        [tree("red/JJ/amod/bed bed/NN/nsubj/sang , river/NN/obj/sang sang/VBD alone/RB/advmod/sang bed/NN/obj/sang")]
    )
)
MOST = 5


@st.composite
def grammars(draw, cyclic=False):
    """A stretch is whole tokens with the space before them. In a cyclic grammar, every rule has a word."""
    builder = RuleBuilder()
    symbols = [ROOT, *builder.symbols(3)]
    for at, symbol in enumerate(symbols):
        for number in range(draw(st.integers(1, 3))):
            first = draw(st.sampled_from([1, 3, 4, 5] if cyclic else range(1, 6)))
            length = draw(st.integers(int(cyclic), 2))
            parts = st.sampled_from([NOTHING, *(symbols[1:] if cyclic and number else symbols[at + 1 :])])
            weight = np.array([draw(st.integers(1, 4))])
            builder.add(symbol, weight, 2 * first + 1, 2 * (first + length) + 1, draw(parts), draw(parts))
    return builder.rules()


word = st.sampled_from(WORDS)
few_words = st.lists(word, min_size=1, max_size=2)
WISHES = {
    "words": st.tuples(st.integers(1, 3), st.integers(3, MOST)),
    "include": few_words,
    "start": few_words.map(" ".join),
    "end": few_words.map(" ".join),
    "avoid": word,
    "avoid_letters": st.sampled_from("vg"),
    "rhyme": st.just("head"),
    "syllables": st.integers(1, 6),
    "max_chars": st.integers(4, 24),
}


@st.composite
def requests(draw, always=()):
    names = {*always, *draw(st.lists(st.sampled_from(sorted(WISHES)), max_size=3))}
    request = Request.of({name: draw(WISHES[name]) for name in sorted(names)} | {"max_copy": "off"})
    if request.metre and draw(st.booleans()):
        request = request._replace(metre="".join(draw(st.sampled_from("wsxWSX")) for _ in request.metre))
    return request._replace(rhyme="") if request.end else request


def over_corpus(grammar):
    return Grammar(Treebank(CORPUS), grammar, running_words(CORPUS))


def brute_force(grammar, request):
    """Every derivation that meets the request, with its probability."""
    reader = over_corpus(grammar)

    @cache
    def derivations(symbol, room):
        if symbol == NOTHING:
            return [((), 0, 1.0)]
        found = []
        for rule in range(grammar.first[symbol], grammar.first[symbol + 1]):
            own = len(reader.folded([rule]))
            for left, used, chance in derivations(grammar.placeholder[rule], room - own) if own <= room else ():
                for right, more, other in derivations(grammar.rest[rule], room - own - used):
                    found.append(((rule, *left, *right), own + used + more, grammar.probability[rule] * chance * other))
        return found

    def is_met(rules):
        folded, text = reader.folded(rules), reader.text(rules)
        # These stretches have stray commas, so the given words are matched without their spelling.
        edges = folded[: len(request.first_words)] == request.first_words and (
            not request.end or folded[-len(request.last_words) :] == request.last_words
        )
        return edges and (folded or not request.rhyme) and request._replace(start="", end="").accepts(text, folded)

    room = request.words[1] if request.words else 100
    return {rules: chance for rules, _, chance in derivations(ROOT, room) if is_met(rules)}


def by_chart(chart):
    """Every derivation that the chart's sampler can draw, with the probability that it does."""

    def options(is_tail, item, goal):
        running, choices = chart.choices(is_tail, item, goal)
        return zip(choices, np.diff([0, *running]) / running[-1], strict=True)

    def finish(pending):
        if not pending:
            yield (), 1.0
            return
        for (rule, goal), chance in options(False, *pending[-1]):
            for (left, right), other in options(True, chart._tail[rule], goal):
                for rules, more in finish(pending[:-1] + chart.parts(rule, left, right)):
                    yield (chart._rules[rule], *rules), chance * other * more

    found = Counter()
    for goal in chart._accepted[chart._root[chart._accepted] > 0]:
        for rules, chance in finish([(ROOT, goal)]):
            found[rules] += chance * chart._root[goal] / chart.mass
    return dict(found)


def check(grammar, request):
    expected = brute_force(grammar, request)
    chart = chart_for(CORPUS, grammar, request, tolerance=1e-12)
    mass = sum(expected.values())
    assert chart.mass == pytest.approx(mass, rel=1e-4)
    assert by_chart(chart) == pytest.approx({rules: chance / mass for rules, chance in expected.items()}, rel=1e-4)


@settings(max_examples=300)
@given(grammars(), requests())
def test_the_chart_has_the_same_sentences_and_probabilities(grammar, request):
    check(grammar, request)


@settings(max_examples=150)
@given(grammars(cyclic=True), requests(always=["words"]))
def test_the_chart_is_exact_on_cyclic_grammars(grammar, request):
    check(grammar, request)


@given(grammars(cyclic=True), requests(always=["words"]))
def test_impossible_is_raised_exactly_when_no_sentence_fits(grammar, request):
    request = request._replace(start=" ".join(request.first_words[:1]), end=" ".join(request.last_words[:1]))
    search = Search(Grammars(CORPUS, copy_index(CORPUS)), request, Random(0))
    search.grammars.grammar = lambda style: over_corpus(grammar)  # every looser style is this grammar too
    if brute_force(grammar, request):
        assert tuple(next(iter(search)).draw.rules) in brute_force(grammar, request)
    else:
        with pytest.raises(Impossible):
            next(iter(search))


@given(grammars(cyclic=True), requests(always=["words"]))
def test_the_listing_has_every_sentence(grammar, request):
    chart, reader = chart_for(CORPUS, grammar, request), over_corpus(grammar)
    listed = all_sentences(reader, chart.options, chart.roots)
    assert set(map(reader.text, listed)) == set(map(reader.text, brute_force(grammar, request)))


def test_draws_follow_the_charts_probabilities():
    builder = RuleBuilder()
    (phrase,) = builder.symbols(1)
    builder.add(ROOT, np.array([1]), 3, 3, phrase, phrase)
    builder.add(phrase, np.array([1, 2, 5]), [3, 7, 9], [5, 11, 11])
    grammar, request, random = (
        builder.rules(),
        Request.of({"words": (2, 3), "include": "sang", "max_copy": "off"}),
        Random(1),
    )
    chart = chart_for(CORPUS, grammar, request)
    sample = chart.sampler(random)
    counts = Counter(tuple(sample()) for _ in range(4000))
    assert {rules: count / 4000 for rules, count in counts.items()} == pytest.approx(by_chart(chart), abs=0.025)
