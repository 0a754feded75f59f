"""The chain as a graph to walk: each context is a state, and each of its children is a move."""

from functools import cached_property

import numpy as np

from markos.chain.arrays import Flags, Floats, ratio
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import ROOT
from markos.chain.reading.tokens import CLOSERS, STOPS
from markos.chain.reading.vocabulary import END, UNKNOWN

# If this share of a text's sentences end with a stop, the rest are headings and lead-ins, not sentences.
_MOSTLY = 0.75


class Moves:
    def __init__(self, contents: ChainContents, is_barred: Flags) -> None:
        self.counts = counts = contents.counts
        self.allowed: Flags = (counts.items != UNKNOWN) & ~_false_endings(contents) & ~is_barred
        self.weights = counts.counts * self.allowed
        self.totals = counts.sum_children(self.weights)
        self.targets = counts.suffixes.copy()  # the state that each move leads to
        self.targets[: counts.contexts] = np.arange(counts.contexts)

    @cached_property
    def probabilities(self) -> Floats:
        return ratio(self.weights, self.totals[self.counts.parents])


def _false_endings(contents: ChainContents) -> Flags:
    """The moves that end prose with no stop, as a heading or "She wrote as follows:" did in the source."""
    counts, settings = contents.counts, contents.settings
    false = np.zeros(len(counts), bool)
    if settings.level == "item" or settings.lines or not counts.order:
        return false
    kept = [str(item) for item in contents.vocabulary.kept]
    stops, closers = (np.array([item[-1:] in marks for item in kept]) for marks in (STOPS, CLOSERS))
    endings = np.flatnonzero(counts.items == END)
    real, contexts = np.zeros(len(endings), bool), counts.parents[endings]
    undecided = contexts != ROOT
    while undecided.any():  # look back past closing quotes; what the context doesn't reach is given the benefit
        real |= undecided & (stops[counts.items[contexts]] | (contexts == ROOT))
        undecided &= closers[counts.items[contexts]]
        contexts = counts.parents[contexts]
    weights = (counts.counts * counts.complete)[endings]
    if weights[real].sum() >= _MOSTLY * weights.sum():
        false[endings[~real]] = True
    return false
