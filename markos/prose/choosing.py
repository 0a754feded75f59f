"""Taking the cheapest sentence that can be staged, repeats nothing and leaves the text its exact length."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats, Integers
from markos.prose.fitting import UNFIT
from markos.prose.gate import Gate, spelling_of
from markos.prose.pool import Rows
from markos.prose.staging import Staged, Staging

_NOISE, _FOR_FAILURE = 0.25, 0.3
_TRIES, _TRIES_AT_END = 80, 400  # sentences, before the least faulty will do
_ROOM, _ENDING = 8, 50  # words: the fewest to leave for a last sentence, and how near the end that matters
_UNSTAGED, _STRANDS, _OVERRUNS = 0.9, 100, 1000  # faults, beside those of `Gate.repeats`


class NextSentence(NamedTuple):
    at: int  # in the rows
    staged: Staged
    spelled: Sequence[str]
    length: int


class Chooser:
    def __init__(self, gate: Gate, total_words: int, random: Random) -> None:
        self.gate, self.remaining = gate, total_words
        self._noise = np.random.default_rng(random.getrandbits(64))

    def best(self, rows: Rows, costs: Floats, staging: Staging) -> NextSentence | None:
        """None if every row is used up."""
        costs, tries = costs + _FOR_FAILURE * rows["failures"] + _NOISE * self._noise.gumbel(size=len(rows)), _TRIES
        if self.remaining < _ENDING:
            left = self.remaining - rows["length"]
            costs, tries = costs + UNFIT * np.where(left >= _ROOM, 0, np.abs(left) / 3), _TRIES_AT_END
        while len(unused := np.flatnonzero(~rows["is_used"])):
            likeliest = unused[np.argsort(costs[unused], kind="stable")[:tries]]
            faulty = []
            for fault, choice in self._choices(rows, likeliest, staging):
                if not fault:
                    return choice
                faulty.append((fault, choice))
            if faulty:
                return min(faulty, key=lambda each: each[0])[1]
            rows["is_used"][likeliest] = True  # all have been said
        return None

    def take(self, rows: Rows, choice: NextSentence) -> bool:
        """False if the history has come to hold it."""
        rows["is_used"][choice.at] = True
        is_admitted = self.gate.admit(choice.staged.line, choice.spelled)
        self.remaining -= choice.length * is_admitted
        return is_admitted

    def _choices(self, rows: Rows, likeliest: Integers, staging: Staging) -> Iterator[tuple[float, NextSentence]]:
        """Each way of writing these sentences here, with how much is wrong with it. Last, they are left as drawn."""
        for at in likeliest:
            for staged in staging.ways(rows["draft"][at]):
                yield from self._judged(rows, at, staged, 0)
            rows["failures"][at] += 1
        for at in likeliest:
            yield from self._judged(rows, at, Staged(rows["draft"][at].line), _UNSTAGED)

    def _judged(self, rows: Rows, at: int, staged: Staged, fault: float) -> Iterator[tuple[float, NextSentence]]:
        """Nothing, if it has been said or breaks the request."""
        is_as_drawn, spelled = staged.line is rows["draft"][at].line, spelling_of(staged.line)
        if not self.gate.has_said(spelled) and (is_as_drawn or self.gate.accepts(staged.line, spelled)):
            # A script without spaces is never recast, and only the parser can count its words.
            length = int(rows["length"][at]) if is_as_drawn else len(spelled)
            yield (
                fault + self._misses_end(length) + self.gate.repeats(spelled),
                NextSentence(at, staged, spelled, length),
            )

    def _misses_end(self, length: int) -> int:
        left = self.remaining - length
        return _OVERRUNS - left if left < 0 else _STRANDS * (_ROOM - left) if 0 < left < _ROOM else 0
