"""Looking up probabilities, whichever smoothing made them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from markos.chain.arrays import Floats, Ints
from markos.chain.counting.counts import MISSING, ROOT, Counts
from markos.chain.reading.vocabulary import START


class Estimate(NamedTuple):
    """P(w|h) is `seen[hw]` if hw is a node, and otherwise `rest[h]` times a fallback."""

    counts: Counts
    seen: Floats
    rest: Floats
    backs_off: bool = True  # the fallback is P(w) after a context one item shorter, not the uniform distribution
    unseen: float = 1.0  # `rest` for a context that isn't a node

    @property
    def _uniform(self) -> float:
        return 1 / (self.counts.size - 1)

    def distribution(self, history: Sequence[int]) -> tuple[Floats, Ints]:
        """For each item, its probability after `history`, and the longest node that it would end."""
        counts = self.counts
        context = counts.context_of(history)
        probabilities, nodes = np.full(counts.size, self._uniform), np.empty(counts.size, np.int32)
        for start in reversed(range(len(context) + 1)):
            if not self.backs_off:
                probabilities[:] = self._uniform
            node = counts.node(context[start:])
            if node == MISSING:
                probabilities *= self.unseen
                break
            children = counts.children(node)
            probabilities *= self.rest[node]
            probabilities[counts.items[children]] = self.seen[children]
            nodes[counts.items[children]] = np.arange(children.start, children.stop)
        probabilities[START] = 0
        return probabilities, nodes

    def probabilities(self, ids: Ints) -> Floats:
        """The probability at each place in a run of sentences. It is 1 at each START."""
        before = depths(ids)
        probabilities, contexts = np.full(len(ids), self._uniform), np.full(len(ids), ROOT)
        for length in range(self.counts.order + 1):
            nodes = self.counts.find(contexts, ids)
            rest = np.where(contexts == MISSING, self.unseen, self.rest[contexts])
            fallback = rest * (probabilities if self.backs_off else self._uniform)
            here = np.where(nodes == MISSING, fallback, self.seen[nodes])
            probabilities = np.where(before >= length, here, probabilities)
            contexts = np.concatenate([[MISSING], nodes[:-1]])
        return np.where(before == 0, 1.0, probabilities)


def depths(ids: Ints) -> Ints:
    """How many places come before each one in its own sentence, START among them."""
    places = np.arange(len(ids))
    return places - np.maximum.accumulate(np.where(ids == START, places, 0))
