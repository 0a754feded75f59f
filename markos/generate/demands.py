"""Constraints in the form that the chart can hold.

A demand has *states*, each a thing that a run of words may be asked to be. It says which states a whole sentence may
have, how a state splits between a left part and a right part, and which stretches of the corpus have a state.
A run of words with a state matches exactly one of its splits, wherever it is cut, so no sentence counts twice.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any, Protocol

import numpy as np

from markos.corpus.arrays import Flags, Integers, Numbers, WordPlaces, running_total
from markos.language.english import sounds


class Demand(Protocol):
    accepted: Sequence[Hashable]

    def splits(self, state: Any) -> Iterator[tuple[Hashable, Hashable]]: ...

    def fits(self, state: Any) -> Flags: ...


class Stretches:
    """Runs of the corpus's words."""

    def __init__(self, spelling: Integers, first: WordPlaces, end: WordPlaces) -> None:
        self.spelling, self.first, self.end = spelling, first, end
        self.length = end - first

    def total(self, by_spelling: Numbers) -> Integers:
        return self.sum(by_spelling[self.spelling])

    def sum(self, by_place: Numbers) -> Numbers:
        running = running_total(by_place)
        return running[self.end] - running[self.first]

    def hold(self, phrase: Sequence[Flags]) -> Flags:
        """Whether each stretch has all of a phrase, given as a choice of spellings for each word."""
        count = len(self.spelling) - len(phrase) + 1
        starts = np.logical_and.reduce([choice[self.spelling[at : at + count]] for at, choice in enumerate(phrase)])
        running = running_total(starts)
        return running.take(self.end - len(phrase) + 1, mode="clip") > running.take(self.first, mode="clip")

    def word(self, at: int) -> Integers:
        """Each stretch's word at a place, counted from its end if negative. It means nothing past its length."""
        return self.spelling.take((self.end if at < 0 else self.first) + at, mode="clip")


class Count:
    """So many words or characters."""

    def __init__(self, sizes: Integers, fewest: int, most: int) -> None:
        self.accepted: Sequence[Hashable] = range(fewest, most + 1)
        self._sizes = sizes

    def splits(self, state: int) -> Iterator[tuple[int, int]]:
        return ((left, state - left) for left in range(state + 1))

    def fits(self, state: int) -> Flags:
        return np.equal(self._sizes, state)


class Holds:
    """A given word or phrase. The state is whether a run has it."""

    accepted: Sequence[Hashable] = (True,)

    def __init__(self, holds: Flags) -> None:
        self._holds = holds

    def splits(self, state: bool) -> Iterator[tuple[bool, bool]]:
        return iter([(True, False), (False, True), (True, True)] if state else [(False, False)])

    def fits(self, state: bool) -> Flags:
        return np.equal(self._holds, state)


class Edge:
    """Given words at the start or the end, each a choice of spellings, listed from the edge inward.

    The state (i, j) is exactly the words from i to j, and (i, None) is those from i on, and then anything.
    """

    def __init__(self, stretches: Stretches, choices: Sequence[Flags], *, at_end: bool) -> None:
        self.accepted: Sequence[Hashable] = [(0, None)]
        self._stretches, self._choices, self._at_end = stretches, choices, at_end

    def splits(self, state: tuple[int, int | None]) -> Iterator[tuple[Hashable, Hashable]]:
        first, last = state
        count = len(self._choices)
        pairs: list[tuple[Hashable, Hashable]]
        if last is None:
            pairs = [(_exactly(first, cut), (cut, None)) for cut in range(first, count)] + [(state, (count, None))]
        else:
            pairs = [(_exactly(first, cut), _exactly(cut, last)) for cut in range(first, last + 1)]
        return ((inner, outer) if self._at_end else (outer, inner) for outer, inner in pairs)

    def fits(self, state: tuple[int, int | None]) -> Flags:
        first, last = state
        choices, stretches = self._choices[first:last], self._stretches
        fits = stretches.length >= len(choices) if last is None else stretches.length == len(choices)
        for at, choice in enumerate(choices):
            fits &= choice[stretches.word(~at if self._at_end else at)]
        return fits


def _exactly(first: int, last: int) -> tuple[int, int]:
    return (first, last) if first < last else (0, 0)


class Metre:
    """Any one of some patterns of syllables. The states are their pieces, of which a regular metre has few."""

    def __init__(self, stretches: Stretches, vocabulary: Sequence[str], *wanted: str) -> None:
        self.accepted: Sequence[Hashable] = [_piece(pattern) for pattern in wanted]
        patterns = [sounds.stresses(word).capitalize() for word in vocabulary]
        running = "".join([patterns[word] for word in stretches.spelling.tolist()])
        self._syllables = np.frombuffer(running.encode() + b" ", np.uint8)
        counts = np.array([len(each) for each in patterns])
        self._first = running_total(counts[stretches.spelling])[stretches.first]
        self._count = np.where(stretches.total(counts == 0) > 0, -1, stretches.total(counts))

    def splits(self, state: str) -> Iterator[tuple[str, str]]:
        return ((state[:cut], _piece(state[cut:])) for cut in range(len(state) + 1))

    def fits(self, state: str) -> Flags:
        fits: Flags = self._count == len(state)
        chosen = np.flatnonzero(fits)
        for at, wanted in enumerate(state):
            fits[chosen] &= _suiting(wanted)[self._syllables[self._first[chosen] + at]]
        return fits


@cache
def _suiting(wanted: str) -> Flags:
    """By the character code of a syllable's stress."""
    return np.array([sounds.suits(chr(code), wanted) for code in range(128)])


def _piece(pattern: str) -> str:
    """A run of words starts with a word anyway, so its first syllable needn't ask to."""
    return pattern[:1].lower() + pattern[1:]
