"""Collecting rules in bulk, and tidying them into a `Grammar`."""

import numpy as np

from markos.corpus.arrays import ranges
from markos.corpus.corpus import Column
from markos.grammar.grammar import NOTHING, ROOT, Grammar


class Draft:
    def __init__(self) -> None:
        self._count = ROOT + 1
        self._columns: list[list[Column]] = [[] for _ in range(6)]

    def symbols(self, count: int) -> Column:
        self._count += count
        return np.arange(self._count - count, self._count, dtype=np.int32)

    def add(
        self, owner: Column, weight: Column, start: Column, stop: Column, placeholder: Column = 0, rest: Column = 0
    ) -> None:
        """Add a rule for each element of the arrays. Single values stand for all."""
        values = np.broadcast_arrays(owner, weight, start, stop, placeholder, rest)
        kept = values[1] > 0
        for column, value, kind in zip(self._columns, values, "idiiii", strict=True):
            column.append(value[kept].astype(kind))

    def grammar(self) -> Grammar:
        """The rules that ROOT can reach, with each symbol's weights made probabilities."""
        owner, weight, start, stop, placeholder, rest = (np.concatenate(self._columns.pop(0)) for _ in range(6))
        order = np.argsort(owner, kind="stable")
        first = np.concatenate([[0], np.bincount(owner, minlength=self._count).cumsum()])
        reached = np.zeros(self._count, bool)
        reached[[NOTHING, ROOT]] = True
        frontier = np.array([ROOT])
        while len(frontier):
            rules = order[ranges(first[frontier], first[frontier + 1])[1]]
            met = np.zeros(self._count, bool)
            met[placeholder[rules]] = met[rest[rules]] = True
            frontier = np.flatnonzero(met & ~reached)
            reached |= met
        order = order[reached[owner[order]]]
        number = (reached.cumsum() - 1).astype(np.int32)
        first = np.concatenate([[0], np.diff(first)[reached].cumsum()]).astype(np.int32)
        shape = (first, start[order], stop[order], number[placeholder[order]], number[rest[order]])
        return reweighted(Grammar(*shape, None, None), weight[order])


def owners(grammar: Grammar) -> Column:
    """The symbol of each rule."""
    return np.arange(len(grammar.first) - 1, dtype=np.int32).repeat(np.diff(grammar.first))


def reweighted(grammar: Grammar, weight: Column) -> Grammar:
    owner = owners(grammar)
    probability = weight / np.bincount(owner, weight)[owner]
    running = np.concatenate([[0], probability.cumsum()])
    cumulative = running[1:] - running[np.asarray(grammar.first)[owner]]
    return grammar._replace(probability=probability.astype(np.float32), cumulative=cumulative.astype(np.float32))
