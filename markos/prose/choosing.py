"""Taking the cheapest sentence that can be staged, repeats nothing and leaves the text its exact length."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats
from markos.prose.fitting import UNFIT
from markos.prose.gate import Gate, spelling_of
from markos.prose.pool import Rows
from markos.prose.staging import Staged, Staging

_NOISE = 0.25
_TRIES, _TRIES_AT_END = 40, 400  # sentences, before the least faulty will do
_ROOM, _ENDING = 8, 50  # words: the fewest to leave for a last sentence, and how near the end that matters
_UNSTAGED, _STRANDS, _OVERRUNS = 0.75, 100, 1000  # faults, beside those of `Gate.repeats`


class Choice(NamedTuple):
    at: int  # in the rows
    staged: Staged
    spelled: Sequence[str]
    length: int


class Chooser:
    def __init__(self, gate: Gate, total_words: int, random: Random) -> None:
        self.gate, self.remaining = gate, total_words
        self._noise = np.random.default_rng(random.getrandbits(64))

    def best(self, rows: Rows, costs: Floats, staging: Staging) -> Choice | None:
        """None if every row is used up."""
        costs, tries = costs + _NOISE * self._noise.gumbel(size=len(rows)), _TRIES
        if self.remaining < _ENDING:
            left = self.remaining - rows["length"]
            costs, tries = costs + UNFIT * np.where(left >= _ROOM, 0, np.abs(left) / 3), _TRIES_AT_END
        unused = np.flatnonzero(~rows["is_used"])
        faulty: list[tuple[float, Choice]] = []
        for tried, at in enumerate(unused[np.argsort(costs[unused], kind="stable")]):
            if faulty and tried >= tries:
                break
            for fault, choice in self._choices(rows, at, staging):
                if not fault:
                    return choice
                faulty.append((fault, choice))
        return min(faulty, key=lambda each: each[0])[1] if faulty else None

    def take(self, rows: Rows, choice: Choice) -> bool:
        """False if the history has come to hold it."""
        rows["is_used"][choice.at] = True
        is_admitted = self.gate.admit(choice.staged.line, choice.spelled)
        self.remaining -= choice.length * is_admitted
        return is_admitted

    def _choices(self, rows: Rows, at: int, staging: Staging) -> Iterator[tuple[float, Choice]]:
        """Each way of writing a sentence here, with how much is wrong with it. The last leaves it as it was drawn."""
        draft, has_any = rows["draft"][at], False
        for staged in staging.ways(draft):
            line = staged.line
            spelled = spelling_of(line)
            if not self.gate.has_said(spelled) and (line is draft.line or self.gate.accepts(line, spelled)):
                # Words are counted as they were drawn, in a script without spaces too.
                length = int(rows["length"][at]) + len(spelled) - len(spelling_of(draft.line))
                fault = self._misses_end(length) + self.gate.repeats(spelled) + _UNSTAGED * staged.is_unstaged
                has_any = True
                yield fault, Choice(at, staged, spelled, length)
        rows["is_used"][at] = not has_any

    def _misses_end(self, length: int) -> int:
        left = self.remaining - length
        return _OVERRUNS - left if left < 0 else _STRANDS * (_ROOM - left) if 0 < left < _ROOM else 0
