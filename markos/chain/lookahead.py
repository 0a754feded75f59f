"""Tables that say, of each state, whether a sentence can still end as it was asked to."""

from typing import NamedTuple

import numpy as np

from markos.chain.arrays import Flags, Floats, Ints
from markos.chain.moves import Moves
from markos.chain.vocabulary import END
from markos.errors import GaveUp

_MOST_CELLS, _MOST_ROWS = 2**27, 5000
_LONGEST_RUN_OF_MARKS = 32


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
        paid = moves.probabilities * costly
        ended = counts.sum_children(moves.probabilities * ending)
        layers = _free_layers(moves, np.flatnonzero(~costly & ~ending & (moves.probabilities > 0)))
        self._rows, self._scales = np.zeros((most + 1, counts.contexts)), np.ones(most + 1)
        for left, row in enumerate(self._rows):
            if left:
                row += counts.sum_children(paid * self._rows[left - 1][moves.targets])
            if left <= self._slack:
                row += ended
            gained = row.copy()
            for layer in layers:
                gained[layer.states] = np.bincount(layer.groups, layer.probabilities * gained[layer.targets])
                row[layer.states] += gained[layer.states]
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


class _Layer(NamedTuple):
    states: Ints
    groups: Ints  # each move's place in `states`
    probabilities: Floats
    targets: Ints


def _free_layers(moves: Moves, free: Ints) -> list[_Layer]:
    """Punctuation costs no word, so Z[n] depends on itself. Layer k has the moves that start k such in a row."""
    layers: list[_Layer] = []
    while len(free) and len(layers) < _LONGEST_RUN_OF_MARKS:
        states, groups = np.unique(moves.counts.parents[free], return_inverse=True)
        layers.append(_Layer(states, groups, moves.probabilities[free], moves.targets[free]))
        free = free[np.isin(moves.targets[free], states)]
    return layers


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
