"""A sentence that a poem might use, and the ways to break it into lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from markos.generate.request import Phrase
from markos.grammar.derivation import Derivation
from markos.language.english import sounds
from markos.text.words import Span
from markos.verse.diction import OPENING_PHRASES, SLIGHT

# Merits: see `judging`.
_FOR_WEAK_BEAT, _FOR_HEAVY_OFFBEAT = 0.3, 0.35
_BEFORE_PHRASE, _INSIDE_PHRASE, _FOR_SLIGHT_END = 0.5, 2.6, 0.7
_FOR_SHORT_LINE, _FULL_LINE = 0.4, 7  # for each syllable that it lacks
_FOR_BORROWING = 20.0
_USUAL_BORROWING, _MOST_BORROWING = 0.65, 0.85  # the share of a line that comes from one sentence of a poem


@dataclass(eq=False)
class Candidate:
    derive: Callable[[], Derivation]  # which is costly, and only a poem's own sentences need
    packed: bytes  # see `Draw`
    text: str  # as it is set
    words: Phrase
    spans: list[Span]  # of its words in its text
    leans: list[bool]  # by word: it needs the next, as *the* does
    content: frozenset[str]  # its nouns, verbs and the like
    places: frozenset[int]  # of its words, in its grammar's corpus
    pattern: int  # the number of the source sentence that it is patterned on
    merit: float  # apart from the critic's opinion
    sources: list[int]  # by word, its source sentence; none unless the source is verse
    guess: float = 0.0  # the quick critic's opinion
    opinion: float | None = None  # the critic's, once it has been asked

    def share_among(self, words: frozenset[str]) -> float:
        return len(words.intersection(self.words)) / len(self.words)

    def detached(self) -> Candidate:
        """A copy that doesn't keep its grammar, of many megabytes, alive."""
        derivation = self.derive()
        return replace(self, derive=lambda: derivation)

    @cached_property
    def _words_by_syllables(self) -> dict[int, int]:
        counts = accumulate(len(sounds.stresses(word)) for word in self.words)
        return {syllables: words for words, syllables in enumerate(counts, 1)}

    def broken(self, patterns: Sequence[str]) -> Part | None:
        """In lines of these patterns, which it scans as when they are joined, unless a break would fall badly."""
        ends = [self._words_by_syllables.get(count, 0) for count in accumulate(map(len, patterns))]
        if not all(ends) or any(self.leans[end - 1] and self._gap(end) == " " for end in ends[:-1]):
            return None
        faults = sum(map(self._for_break, ends[:-1])) + self._stumbles("".join(patterns))
        faults += _FOR_SLIGHT_END * sum(self.words[end - 1] not in self.content for end in ends)
        faults += _FOR_SHORT_LINE * sum(max(_FULL_LINE - len(pattern), 0) for pattern in patterns)
        if self.sources:
            faults += sum(_for_borrowing(self.sources[start:stop]) for start, stop in pairwise((0, *ends)))
        return Part(self, tuple(ends), self.merit - faults) if faults < inf else None

    def _gap(self, end: int) -> str:
        return self.text[self.spans[end - 1][1] : self.spans[end][0]]

    def _for_break(self, end: int) -> float:
        return 0 if self._gap(end) != " " else _BEFORE_PHRASE if self.words[end] in OPENING_PHRASES else _INSIDE_PHRASE

    def _stumbles(self, pattern: str) -> float:
        """A word of one syllable may go anywhere, but a reader wants the beat on *sea*, and not on *of*."""
        total = 0.0
        for word, count in zip(self.words, self._words_by_syllables, strict=True):
            if pattern[count - 1] == sounds.STRONG:
                total += _FOR_WEAK_BEAT * (word in SLIGHT)
            elif pattern[count - 1] == sounds.WEAK:
                total += _FOR_HEAVY_OFFBEAT * (word in self.content and sounds.stresses(word) == sounds.ANY)
        return total

    def cut_after(self, end: int) -> int:
        """Where in the text a line of so many words stops. Closing punctuation stays on it."""
        gap = re.match(r".*(?:\s|—|--)", self._gap(end))
        return self.spans[end - 1][1] + (gap.end() if gap else 0)


def _for_borrowing(sources: list[int]) -> float:
    """A famous line with one word changed is still that line."""
    share = max(Counter(sources).values()) / max(len(sources), _FULL_LINE - 2)
    return inf if share > _MOST_BORROWING else _FOR_BORROWING * max(share - _USUAL_BORROWING, 0)


class Part(NamedTuple):
    """A sentence, broken into lines."""

    candidate: Candidate
    ends: tuple[int, ...]  # how many words come before the end of each line
    merit: float

    @property
    def cuts(self) -> list[int]:
        """Where in the text each line starts, and the last one stops."""
        return [0, *map(self.candidate.cut_after, self.ends[:-1]), len(self.candidate.text)]

    @property
    def lines(self) -> list[str]:
        return [self.candidate.text[start:stop].strip() for start, stop in pairwise(self.cuts)]

    @property
    def last_words(self) -> list[str]:
        return [self.candidate.words[end - 1] for end in self.ends]

    @property
    def initials(self) -> list[str]:
        return [self.candidate.words[start][0] for start in (0, *self.ends[:-1])]
