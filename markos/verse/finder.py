"""Drawing sentences in a metre from a grammar, leaning toward those that suit a theme."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Floats
from markos.corpus.corpus import Corpus
from markos.generate.chart import Chart
from markos.generate.charting import by_word, stretches_of
from markos.generate.demands import Demand, Edge, Holds, Metre, Stretches
from markos.generate.drawing import Drawer, Stage
from markos.generate.grammars import Grammars
from markos.generate.request import Phrase, Request
from markos.grammar.grammar import Grammar
from markos.text.copy_limit import allowed_run
from markos.verse.candidate import Candidate
from markos.verse.judging import guess_at
from markos.verse.marking import Marker
from markos.verse.setting import has_inner_marks
from markos.verse.theme import MOST_CHARM, Theme
from markos.verse.themed_grammar import themed_grammar
from markos.verse.voice import OUT_OF_VOICE

_SHARPNESS, _TOLERANCE = 0.5, 0.05  # see `Chart`
_PATIENCE, _DRAWS_AT_ONCE, _TIRING = 80, 30, 0.6


class Want(NamedTuple):
    """What a sentence needs beside its metre."""

    phrases: tuple[Phrase, ...] = ()
    one_of: frozenset[str] = frozenset()
    opening: frozenset[str] = frozenset()
    ending: frozenset[str] = frozenset()

    @property
    def is_common(self) -> bool:
        """Whether any large grammar has many such sentences."""
        return not (self.phrases or self.one_of or self.opening)


class LineFinder:
    def __init__(
        self, grammars: Grammars, request: Request, theme: Theme, corpus: Corpus | None, *, strict: bool
    ) -> None:
        """With no `corpus`, it has the model's own grammar. If `strict`, only rare wants are met out of voice."""
        self.grammars, self.request, self.theme, self._is_themed = grammars, request, theme, corpus is not None
        self.corpus = corpus or grammars.corpus
        self.marker = Marker(grammars, self.corpus, theme)
        self._strict, self._is_forbidden = strict, by_word(grammars.vocabulary, request.forbids)
        self._by_rule = lru_cache(2)(self._rules_of)

    @cached_property
    def _grammar(self) -> Grammar:
        if self._is_themed:
            return themed_grammar(self.grammars, self.corpus, self.request, self.theme)
        return self.grammars.grammar(self.request.style)

    def drawn(
        self, counts: dict[str, int], want: Want, random: Random, regrowing: Grammar | None = None
    ) -> dict[str, list[Candidate]]:
        """Up to so many sentences in each pattern, from the finder's grammar or one that regrows from its corpus."""
        grammar, is_strict = regrowing or self._grammar, self._strict and want.is_common and not regrowing
        found: dict[str, list[Candidate]] = {}
        for patterns in _nested(list(counts)):
            chart = self._chart(grammar, patterns, want, is_strict)
            for way, (pattern, mass) in enumerate(zip(patterns, chart.masses, strict=True)):
                stage = Stage(grammar, _roving(chart, way, random), lambda: None, _PATIENCE * (mass > 0))
                draws = Drawer(self.grammars, self.request._replace(include=()), random).draws(stage)
                found[pattern] = list(filter(None, map(self.marker.candidate, islice(draws, counts[pattern]))))
        guess_at([each for some in found.values() for each in some], self.request)
        return found

    def _rules_of(self, grammar: Grammar) -> tuple[Stretches, Floats, Flags]:
        """Their stretches, the worth of those, and whether they may be used."""
        corpus, stretches = grammar.corpus, stretches_of(grammar.corpus, grammar.rules)
        words = len(corpus.vocabulary())
        charm = np.minimum(stretches.total(_padded(self.theme.charm, words)), MOST_CHARM)
        worth = charm - stretches.sum(_padded(self.marker.costs, len(corpus.spelling)))
        allowed = stretches.total(_padded(self._is_forbidden, words)) == 0
        return stretches, worth[:-1], allowed[:-1] & ~has_inner_marks(corpus, grammar.rules)

    def _chart(self, grammar: Grammar, patterns: Sequence[str], want: Want, is_strict: bool) -> Chart:
        stretches, worth, allowed = self._by_rule(grammar)
        if (max_copy := self.request.style.max_copy) != "off":
            allowed = allowed & (stretches.length[:-1] <= allowed_run(max(map(len, patterns)), max_copy))
        if is_strict:
            allowed = allowed & (worth > MOST_CHARM - OUT_OF_VOICE)
        rules = grammar.rules._replace(probability=np.asarray(grammar.rules.probability) * np.exp(worth.clip(-30)))
        chart = Chart(rules, allowed, _demands(stretches, grammar.corpus.vocabulary(), patterns, want), _TOLERANCE)
        chart.sharpness = _SHARPNESS
        return chart


def _demands(stretches: Stretches, vocabulary: list[str], patterns: Sequence[str], want: Want) -> list[Demand]:
    def among(words: frozenset[str]) -> Flags:
        return by_word(vocabulary, words.__contains__)

    demands: list[Demand] = [Metre(stretches, vocabulary, *patterns)]
    demands += [Holds(stretches.hold([among(frozenset([word])) for word in each])) for each in want.phrases]
    demands += [Holds(stretches.hold([among(want.one_of)]))] if want.one_of else []
    demands += [Edge(stretches, [among(want.opening)], at_end=False)] if want.opening else []
    demands += [Edge(stretches, [among(want.ending)], at_end=True)] if want.ending else []
    return demands


def _roving(chart: Chart, way: int, random: Random) -> Callable[[], list[int]]:
    """A sampler that tires of each pattern as it uses it. A few would otherwise give most of the draws."""
    sample, recent = chart.sampler(random, slice(way, way + 1)), list[int]()

    def derive() -> list[int]:
        if len(recent) == _DRAWS_AT_ONCE:
            chart.discourage(recent, _TIRING)
            recent.clear()
        rules = sample()
        recent.extend(rules[:1])
        return rules

    return derive


def _padded(values: Floats | Flags, length: int) -> Floats:
    """A corpus for regrowing has the given sentence's words after the finder's."""
    return np.pad(values.astype(float), (0, length - len(values)))


def _nested(patterns: list[str]) -> Iterator[list[str]]:
    """Groups in which one holds all of the others, so that its chart has theirs at no cost."""
    while patterns:
        longest = max(patterns, key=len)
        yield [pattern for pattern in patterns if pattern in longest]
        patterns = [pattern for pattern in patterns if pattern not in longest]
