"""N-gram counts of every length, as a trie laid flat in arrays. It knows nothing of text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from markos.chain.arrays import Flags, Floats, Ints, sum_by, tally
from markos.chain.reading.vocabulary import END, START
from markos.errors import BadInput

ROOT, MISSING = 0, -1
MOST_NODES = 100_000_000  # a few gigabytes


@dataclass(frozen=True, eq=False)
class Counts:
    """A *node* is an n-gram: its parent's n-gram, then one more item.

    Nodes are sorted by parent and then by item. So node 0 is the empty n-gram, node `1 + id` is an item alone,
    each length is one slice, and so are the children of each node. A sentence has one START, which is never counted.
    """

    parents: Ints
    items: Ints
    counts: Floats  # 0 for an unseen item alone, and otherwise 1 or more; whole, unless chains were mixed

    @classmethod
    def of_sentences(cls, ids: Ints, size: int, order: int) -> Counts:
        """Count the n-grams of up to `order + 1` items. `size` is the vocabulary's."""
        return cls._of_runs(ids, np.flatnonzero(ids == START), None, size, order)

    @classmethod
    def of_rows(cls, rows: Ints, counts: Floats, size: int) -> Counts:
        """The inverse of `rows`. An n-gram may be given more than once."""
        lengths = (rows != MISSING).sum(axis=1)
        ends = lengths.cumsum()
        weights = np.zeros(ends[-1])
        weights[ends - 1] = counts  # what comes before a row's last item is counted by other rows
        return cls._of_runs(rows[rows != MISSING], ends - lengths, weights, size, rows.shape[1] - 1)

    @classmethod
    def _of_runs(cls, ids: Ints, starts: Ints, weights: Floats | None, size: int, order: int) -> Counts:
        alone = np.bincount(ids, weights, size)
        alone[START] = 0
        parents, items = [np.zeros(1 + size, np.int32)], [np.array([START, *range(size)], np.int32)]
        counts = [np.append(0.0, alone)]
        goes_on = np.ones(len(ids) + 1, bool)
        goes_on[starts] = goes_on[-1] = False
        # At each place where an n-gram of the present length ends, `nodes` has that n-gram.
        places, nodes, first = np.arange(len(ids), dtype=np.int32), ids + 1, 1 + size
        for _ in range(order):
            places += 1
            longer = goes_on[places]
            places, keys = places[longer], nodes[longer].astype(np.int64)
            keys *= size
            keys += ids[places]
            grams, nodes = tally(keys)
            parents.append((grams // size).astype(np.int32))
            items.append((grams % size).astype(np.int32))
            counts.append(np.bincount(nodes, None if weights is None else weights[places]).astype(float))
            nodes += first
            first += len(grams)
            if first > MOST_NODES:
                raise BadInput(f"This text has over {MOST_NODES:,} n-grams at order {order}. Use a lower --order.")
        return cls(np.concatenate(parents), np.concatenate(items), np.concatenate(counts))

    def __len__(self) -> int:
        return len(self.parents)

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes of each length, from 0 up."""
        bounds = [0, 1]
        while bounds[-1] < len(self):
            bounds.append(int(self.parents.searchsorted(np.int32(bounds[-1]))))
        return [slice(*pair) for pair in pairwise(bounds)]

    @property
    def order(self) -> int:
        return len(self.levels) - 2

    @property
    def size(self) -> int:
        """The vocabulary's size."""
        return int(self.levels[1].stop) - 1

    @property
    def contexts(self) -> int:
        """How many nodes are short enough to be a context. They come first."""
        return int(self.levels[-1].start)

    @cached_property
    def first_child(self) -> Ints:
        """Where each context's children start; the next entry is where they stop."""
        return np.concatenate([[1], 1 + np.bincount(self.parents[1:], minlength=self.contexts).cumsum()])

    def children(self, context: int) -> slice:
        return slice(self.first_child[context], self.first_child[context + 1])

    def sum_children(self, values: Floats | Flags) -> Floats:
        """For each context, the sum of its children's values. The root's own value must be 0."""
        return sum_by(self.parents, values, self.contexts)

    @cached_property
    def _keys(self) -> Ints:
        keys = self.parents * np.int64(self.size) + self.items
        keys[ROOT] = np.iinfo(np.int64).min
        return keys

    def find(self, parents: Ints, items: Ints) -> Ints:
        """The child of each parent with each item. It is MISSING if there is none, or if either one is."""
        keys = parents * np.int64(self.size) + items
        found = self._keys[:-1].searchsorted(keys)
        return np.where((self._keys[found] == keys) & (items != MISSING), found, MISSING)

    def node(self, ids: Sequence[int]) -> int:
        """The node of an n-gram no longer than the order, or MISSING."""
        node = ROOT
        for item in ids:
            children = self.children(node)
            node = int(children.start + self.items[children].searchsorted(np.int32(item)))
            if node == children.stop or self.items[node] != item:
                return MISSING
        return node

    def context_of(self, history: Sequence[int]) -> Sequence[int]:
        """As much of a history as the chain remembers."""
        return history[max(len(history) - self.order, 0) :]

    @cached_property
    def suffixes(self) -> Ints:
        """Each n-gram less its first item."""
        suffixes = np.zeros(len(self), np.int32)
        for length, level in enumerate(self.levels[2:], 2):
            items = self.items[level]
            suffixes[level] = items + 1 if length == 2 else self.find(suffixes[self.parents[level]], items)
        return suffixes

    def holding(self, wanted: Flags) -> Flags:
        """Which n-grams hold an item that is flagged in `wanted`."""
        holds = wanted[self.items]
        holds[ROOT] = False
        for level in self.levels[2:]:
            holds[level] |= holds[self.parents[level]]
        return holds

    @cached_property
    def complete(self) -> Flags:
        """Which n-grams have all the context there is: the order's worth, or everything since START."""
        complete = self.holding(np.arange(self.size) == START)
        complete[self.levels[-1]] = True
        return complete & (self.counts > 0)

    def grams(self, nodes: Ints, width: int) -> Ints:
        """The items of each node as a row, padded on the left with MISSING."""
        rows = np.empty((len(nodes), width), np.int32)
        for column in reversed(range(width)):
            rows[:, column] = np.where(nodes == ROOT, MISSING, self.items[nodes])
            nodes = self.parents[nodes]
        return rows

    def rows(self) -> tuple[Ints, Floats]:
        """The complete n-grams and their counts. All the other counts are sums of these."""
        nodes = np.flatnonzero(self.complete)
        return self.grams(nodes, self.order + 1), self.counts[nodes]

    def is_sound(self, size: int) -> bool:
        """Whether arrays that came from a file are such a trie, over `size` items."""
        parents, items, counts, longer = self.parents, self.items, self.counts, slice(1 + size, None)
        return bool(
            len(parents) == len(items) == len(counts) > size > END + 1
            and not parents[: 1 + size].any()
            and (items[: 1 + size] == [START, *range(size)]).all()
            and ((parents[longer] > ROOT) & (parents[longer] < np.arange(len(self))[longer])).all()
            and ((items[longer] >= 0) & (items[longer] < size) & (items[longer] != START)).all()
            and (parents[:-1] <= parents[1:]).all()
            and (self._keys[:-1] < self._keys[1:]).all()
            and (items[parents] != END).all()
            and ((counts == 0) | ((counts >= 1) & (counts < 2**53))).all()
            and counts[ROOT] == counts[1 + START] == 0 < counts[1 + END]
            and counts[longer].all()
            and (self.suffixes != MISSING).all()
            and counts[self.suffixes[longer]].all()
        )
