"""Tables that say, of each state, whether a sentence can still end as it was asked to."""

from typing import NamedTuple

import numpy as np

from markos.chain.arrays import Flags, Floats, Ints
from markos.chain.reading.vocabulary import END
from markos.chain.writing.moves import Moves
from markos.errors import GaveUp

_MOST_CELLS, _MOST_ROWS = 2**27, 5000
_LONGEST_RUN_OF_MARKS = 12


class Lengths:
    """Z[n][s], the chance that a walk from state s ends in the range asked for, with n items left to spend:

        Z[n][s] = Σ P(w|s) Z[n − cost(w)][s after w]  +  P(END|s) if n ≤ most − least

    Choosing each move in proportion to its term draws exactly the chain's sentences of that length.
    """

    def __init__(self, moves: Moves, costs: Flags, least: int, most: int) -> None:
        counts = moves.counts
        limit = min(_MOST_ROWS, _MOST_CELLS // counts.contexts)
        if most > limit:
            raise GaveUp(f"This chain can plan a length of {limit:,} at most, not {most:,}. Ask for less.")
        self._moves, self.costs, self._slack = moves, costs, most - least
        costly, ending = costs[counts.items], counts.items == END
        possible = moves.probabilities > 0
        paid = _Transitions.of(moves, np.flatnonzero(possible & costly))
        ended = counts.sum_children(moves.probabilities * ending)
        free = _free_steps(moves, np.flatnonzero(possible & ~costly & ~ending))
        self._rows, self._scales = np.zeros((most + 1, counts.contexts)), np.ones(most + 1)
        for left, row in enumerate(self._rows):
            if left:
                row[paid.states] = paid.back(self._rows[left - 1])
            if left <= self._slack:
                row += ended
            gained = row.copy()
            for step in free:
                gained[step.states] = more = step.back(gained)
                row[step.states] += more
            if left > self._slack and row.any():  # scaled, or long rows would underflow
                self._scales[left] = row.max()
                row /= self._scales[left]

    def chances(self, moves: Ints | slice, left: int) -> Floats:
        """For each move, in proportion, the chance of a fitting end after it."""
        items, targets = self._moves.counts.items[moves], self._moves.targets[moves]
        paid = self._rows[left - 1][targets] / self._scales[left] if left else 0.0
        chances = np.where(self.costs[items], paid, self._rows[left][targets])
        chances[items == END] = left <= self._slack
        return chances


class _Transitions(NamedTuple):
    """Some of the moves, as a sparse matrix from the states that they leave to those that they reach."""

    states: Ints
    starts: Ints  # of each state's moves
    probabilities: Floats
    targets: Ints

    @classmethod
    def of(cls, moves: Moves, some: Ints) -> "_Transitions":
        parents = moves.counts.parents[some]
        starts = np.flatnonzero(np.diff(parents, prepend=-1))
        return cls(
            parents[starts].astype(np.intp), starts, moves.probabilities[some], moves.targets[some].astype(np.intp)
        )

    def back(self, chances: Floats) -> Floats:
        """For each of `states`, the chance by way of these moves, given the chances at their targets."""
        terms = chances.take(self.targets)
        terms *= self.probabilities
        return np.add.reduceat(terms, self.starts)


def _free_steps(moves: Moves, free: Ints) -> list[_Transitions]:
    """Punctuation costs no word, so Z[n] depends on itself. Step k has the moves that start k such in a row."""
    steps: list[_Transitions] = []
    while len(free) and len(steps) < _LONGEST_RUN_OF_MARKS:
        steps.append(_Transitions.of(moves, free))
        free = free[np.isin(steps[-1].targets, steps[-1].states, kind="table")]
    return steps


def shortest_endings(moves: Moves, widths: Floats, most: int) -> Floats:
    """For each move, the fewest characters from its start to an end (Bellman-Ford); infinite if over `most`."""
    counts = moves.counts
    ending = counts.items == END
    own = np.where(moves.weights > 0, np.where(ending, 0, widths[counts.items]), np.inf)
    shortest = np.full(counts.contexts, np.inf)
    while True:
        through = own + np.where(ending, 0, shortest[moves.targets])
        through[through > most] = np.inf
        improved = shortest.copy()
        np.minimum.at(improved, counts.parents, through)
        if np.array_equal(improved, shortest):
            return through
        shortest = improved
