"""A poem's own grammar, and the sentences that it gives in a metre."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Floats
from markos.corpus.columns import Column, Token, view
from markos.corpus.corpus import Corpus
from markos.generate.chart import Chart
from markos.generate.charting import by_word, stretches_of
from markos.generate.demands import Demand, Edge, Holds, Metre
from markos.generate.drawing import Draw, Drawer, Stage
from markos.generate.focus import sample_for, scope_for, sentence_stretches, site_stretches
from markos.generate.grammars import Grammars
from markos.generate.request import Phrase, Request
from markos.generate.widening import Width
from markos.graft.scope import Scope
from markos.grammar.builder import owners
from markos.grammar.grammar import Grammar
from markos.language.english import sounds
from markos.language.english.lexicon import LEANING_WORDS
from markos.text.copy_limit import ID_BYTES, allowed_run
from markos.text.words import word_spans
from markos.verse.candidate import Candidate, Part
from markos.verse.judging import guess_at
from markos.verse.setting import Setter, has_inner_marks
from markos.verse.theme import Theme
from markos.verse.voice import OUT_OF_VOICE

_USUAL_SYLLABLES = 16
_SHARPNESS = 0.5  # see `Chart`
_PATIENCE, _DRAWS_AT_ONCE, _TIRING = 80, 30, 0.6
_LEANING = ("DET", "ADP", "CCONJ", "SCONJ", "PRP$", "TO", "MD", "AUX", "WP", "WRB")
_SUBJECTS = frozenset({"i", "he", "she", "we", "they", "thou", "very", "so", "not", "such", "too", "most", "quite"})
# Merits: see `judging`.
_FOR_COPYING, _USUAL_COPYING = 5.0, 0.6  # the share of the words that come from one source sentence
_FOR_SOURCE, _FOR_REPEAT = 0.4, 2.0  # for each source sentence after two, and each word that comes twice
_FOR_SENTENCE, _FOR_UNLIKELY = 1.5, 0.55  # the second is for each nat by which a graft was not the likeliest
_MOST_CHARM = 2.5
_SHORT_LINE = 3  # words: so few may well stand together in the source without being a line of it


class Want(NamedTuple):
    """What a sentence needs beside its metre."""

    phrases: tuple[Phrase, ...] = ()
    one_of: frozenset[str] = frozenset()
    opening: frozenset[str] = frozenset()
    ending: frozenset[str] = frozenset()


class Stock:
    """Built on the sentences that suit the theme, and leaning toward the phrases that do."""

    def __init__(
        self,
        grammars: Grammars,
        request: Request,
        theme: Theme,
        width: Width,
        needed: Sequence[frozenset[str]],
        seed: int,
    ) -> None:
        """The sentences are chosen to have a word from each `needed` choice."""
        self.grammars, self.request, self.theme = grammars, request._replace(style=width.style), theme
        self.setter = Setter(grammars)
        self._is_first = width.style == request.style
        self._asked = theme.core | {*request.included}
        self.corpus = self._sample(width.most_words, needed, seed)
        self._glossary = glossary = grammars.glossary.of_part(self.corpus)
        self._costs = theme.voice.costs(glossary, self._asked)
        self._content = frozenset(np.array(glossary.words, object)[glossary.is_content])
        self._charm = dict(zip(glossary.words, theme.charm.tolist(), strict=True))
        self._is_forbidden = by_word(glossary.words, request.forbids)
        self._surprisal = lru_cache(2)(_surprisal)
        self.grammar = grammars.built_on(self.corpus, width.style, self._scope())

    def _sample(self, most_words: int, needed: Sequence[frozenset[str]], seed: int) -> Corpus:
        corpus, glossary = self.grammars.corpus, self.grammars.glossary
        if len(corpus.spelling) <= most_words:
            return corpus
        sentences = sentence_stretches(corpus)
        cost, charm = sentences.sum(self.theme.voice.costs(glossary, self._asked)), sentences.total(self.theme.charm)
        worth = (12 * charm - 4 * cost) / (sentences.length + 4)
        liking = np.exp(worth.clip(-20, 20) + np.random.default_rng(seed).normal(0, 0.5, len(worth)))
        request = self.request._replace(one_of=self.theme.core, metre=sounds.ANY * _USUAL_SYLLABLES)
        return sample_for(corpus, self.grammars.mixture, request, most_words, liking, needed)

    def _scope(self) -> Scope:
        """Phrases with a word that was asked for count as a text of their own, so each site gets the best of them."""
        scope, sites = scope_for(self.corpus, self.grammars.mixture, self.request), site_stretches(self.corpus)
        is_asked = by_word(self._glossary.words, self._asked.__contains__)
        sentences = sentence_stretches(self.corpus)
        has_asked = sentences.total(is_asked) > 0
        sentence = np.searchsorted(np.asarray(self.corpus.first), np.asarray(self.corpus.sites.start), "right") - 1
        is_crowding = has_asked[sentence] & (sites.total(is_asked) == 0) & (has_asked.mean() < 0.2)
        suits = sites.sum(self._costs) < OUT_OF_VOICE
        return scope._replace(texts=2 * scope.texts + has_asked, may_be_donor=scope.may_be_donor & suits & ~is_crowding)

    def drawn(self, counts: dict[str, int], want: Want, random: Random, grammar: Grammar) -> dict[str, list[Candidate]]:
        """Up to so many sentences in each pattern. With no other `want`, as many again that name the subject."""
        found: dict[str, list[Candidate]] = {pattern: [] for pattern in counts}
        for patterns in _nested(list(counts)):
            chart = self._chart(grammar, patterns, want)
            ways = len(chart.masses) // len(patterns)
            for at, mass in enumerate(chart.masses):
                pattern, drawer = patterns[at // ways], Drawer(self.grammars, self.request._replace(include=()), random)
                stage = Stage(grammar, _roving(chart, at, random), lambda: None, _PATIENCE * (mass > 0))
                count = counts[pattern] // (2 if ways > 1 and at % ways == 0 else 1)
                found[pattern] += filter(None, map(self._candidate, islice(drawer.draws(stage), count)))
        guess_at([each for some in found.values() for each in some], self.request)
        return found

    def _chart(self, grammar: Grammar, patterns: Sequence[str], want: Want) -> Chart:
        corpus, rules = grammar.corpus, grammar.rules
        vocabulary, stretches = corpus.vocabulary(), stretches_of(corpus, rules)

        def among(words: frozenset[str]) -> Flags:
            return by_word(vocabulary, words.__contains__)

        demands: list[Demand] = [Metre(stretches, vocabulary, *patterns)]
        demands += [Holds(stretches.hold([among(frozenset([word])) for word in each])) for each in want.phrases]
        demands += [Holds(stretches.hold([among(want.one_of)]))] if want.one_of else []
        demands += [Edge(stretches, [among(want.opening)], at_end=False)] if want.opening else []
        demands += [Edge(stretches, [among(want.ending)], at_end=True)] if want.ending else []
        if want == Want():
            demands.append(Holds(stretches.hold([among(self.theme.core)]), is_optional=True))
        charm = np.minimum(stretches.total(_padded(self.theme.charm, len(vocabulary))), _MOST_CHARM)
        worth = charm - stretches.sum(_padded(self._costs, len(corpus.spelling)))
        weights = np.asarray(rules.probability) * np.exp(worth[:-1].clip(-30))
        allowed = (stretches.total(_padded(self._is_forbidden, len(vocabulary))) == 0)[:-1]
        if (max_copy := self.request.style.max_copy) != "off":
            allowed &= stretches.length[:-1] <= allowed_run(max(map(len, patterns)), max_copy)
        if want == Want() and self._is_first:
            allowed &= worth[:-1] > _MOST_CHARM - OUT_OF_VOICE
        allowed &= ~has_inner_marks(corpus, rules)
        chart = Chart(rules._replace(probability=weights), allowed, demands, tolerance=0.05)
        chart.sharpness = _SHARPNESS
        return chart

    def _candidate(self, draw: Draw) -> Candidate | None:
        text, words, grammar = self.setter.text(draw.text), draw.folded(), draw.grammar
        spans = list(word_spans(text))
        if len(spans) != len(words):
            return None
        places, sources = grammar.word_places(draw.rules), grammar.words_by_sentence(draw.rules)
        content = [word for word in words if word in self._content]
        costs, leaning = self._by_place
        known = [place for place in places if place < len(costs)]
        merit = min(sum(self._charm[word] for word in set(content)), _MOST_CHARM) - sum(costs[place] for place in known)
        merit -= _FOR_COPYING * max(max(sources.values()) / len(words) - _USUAL_COPYING, 0)
        merit -= _FOR_SOURCE * max(len(sources) - 2, 0) + _FOR_REPEAT * (len(content) - len(set(content)))
        merit -= _FOR_SENTENCE + _FOR_UNLIKELY * sum(map(self._surprisal(grammar).__getitem__, draw.rules[1:]))
        leans = [
            word in LEANING_WORDS or word in _SUBJECTS or (place < len(costs) and leaning[place])
            for word, place in zip(words, places, strict=True)
        ]
        pattern = grammar.corpus.number[grammar.corpus.sentence_of(Token(grammar.rules.start[draw.rules[0]] // 2))]
        by_word = [bisect(self._sentence_starts, place) for place in places] if self.setter.is_verse else []
        return Candidate(
            partial(self.setter.derivation, draw, text),
            draw.packed,
            text,
            words,
            spans,
            leans,
            frozenset(content),
            frozenset(known),
            int(pattern),
            merit,
            by_word,
        )

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [*sentence_stretches(self.corpus).first.tolist(), len(self.corpus.spelling)]

    @cached_property
    def _by_place(self) -> tuple[list[float], list[bool]]:
        """Each word's cost, and whether it leans on the next."""
        glossary = self._glossary
        in_phrase = glossary.places("NOUN", "PROPN", "ADJ", "NUM")
        before_noun = in_phrase & np.roll(in_phrase, -1)
        return self._costs.tolist(), (glossary.places(*_LEANING) | before_noun).tolist()

    def copies_a_line(self, part: Part) -> bool:
        """Whether one of its lines may be a line of the source, which keeps no record of where those broke.

        From verse, each line also keeps the copy limit by itself.
        """
        if (max_copy := self.request.style.max_copy) == "off":
            return False
        packed = part.candidate.packed
        lines = [packed[start * ID_BYTES : stop * ID_BYTES] for start, stop in pairwise((0, *part.ends))]
        if self.setter.is_verse and not all(self.grammars.copies(max_copy).allows(line, max_copy) for line in lines):
            return True
        shortest = 1 + (1 if self.setter.is_verse else _SHORT_LINE)
        return any(len(line) >= shortest * ID_BYTES and line in self._running for line in lines)

    @cached_property
    def _running(self) -> bytes:
        return bytes(self.grammars.copies(None).running)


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


def _surprisal(grammar: Grammar) -> Column[int, float]:
    """By rule, beside the likeliest of its symbol."""
    probability, owner = np.asarray(grammar.rules.probability).clip(1e-30), owners(grammar.rules)
    best = np.zeros(len(grammar.rules.first), probability.dtype)
    np.maximum.at(best, owner, probability)
    return view(np.log(best[owner] / probability))


def _padded(values: Floats | Flags, length: int) -> Floats:
    """A corpus for regrowing has the given sentence's words after the stock's."""
    return np.pad(values.astype(float), (0, length - len(values)))


def _nested(patterns: list[str]) -> Iterator[list[str]]:
    """Groups in which the first holds all of the others, so that its chart has theirs at no cost."""
    while patterns:
        longest = max(patterns, key=len)
        yield [pattern for pattern in patterns if pattern in longest]
        patterns = [pattern for pattern in patterns if pattern not in longest]
