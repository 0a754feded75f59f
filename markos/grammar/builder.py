"""Collecting rules in bulk, and tidying them into `Rules`."""

import numpy as np
from numpy.typing import ArrayLike

from markos.corpus.arrays import Flags, Floats, Integers, Numbers, ranges, running_total, sums_by
from markos.corpus.hiding import Hidden
from markos.grammar.rules import NOTHING, ROOT, Rules

_TYPES = "idiiii"  # of the arguments of `RuleBuilder.add`


class RuleBuilder:
    def __init__(self, hidden: Hidden | None = None) -> None:
        """A rule that would spell a `hidden` token is left out."""
        self._hidden = hidden
        self._count = self._first_site = ROOT + 1
        self._columns: list[list[Numbers]] = [[np.zeros(0, kind)] for kind in _TYPES]

    def symbols(self, count: int) -> Integers:
        self._count += count
        return np.arange(self._count - count, self._count, dtype=np.int32)

    def end_classic_symbols(self) -> None:
        self._first_site = self._count

    def add(
        self,
        owner: ArrayLike,
        weight: ArrayLike,
        start: ArrayLike,
        stop: ArrayLike,
        placeholder: ArrayLike = NOTHING,
        rest: ArrayLike = NOTHING,
    ) -> None:
        """Add a rule for each element of the arrays. Single values stand for all."""
        values = np.broadcast_arrays(owner, weight, start, stop, placeholder, rest)
        kept = values[1] > 0
        if self._hidden:
            kept &= self._hidden.is_clear(values[2], values[3])
        for column, value, kind in zip(self._columns, values, _TYPES, strict=True):
            column.append(value[kept].astype(kind))

    def rules(self) -> Rules:
        """Those that some sentence can use, with each symbol's weights made probabilities."""
        owner, weight, start, stop, placeholder, rest = (np.concatenate(self._columns.pop(0)) for _ in _TYPES)
        order = np.argsort(owner, kind="stable")
        is_useful, is_reached = useful_rules(owner[order], placeholder[order], rest[order], self._count)
        order = order[is_useful]
        number = (is_reached.cumsum() - 1).astype(np.int32)
        first = running_total(np.bincount(owner[order], minlength=self._count)[is_reached]).astype(np.int32)
        shape = (first, start[order], stop[order], number[placeholder[order]], number[rest[order]])
        first_site = int(is_reached[: self._first_site].sum())
        return reweighted(Rules(*shape, weight[:0], weight[:0], first_site), weight[order])


def useful_rules(owner: Integers, placeholder: Integers, rest: Integers, symbols: int) -> tuple[Flags, Flags]:
    """Which rules can finish and be reached from ROOT, and which symbols are reached. `owner` is sorted."""
    finishes, reached = np.zeros((2, symbols), bool)
    finishes[NOTHING] = reached[NOTHING] = reached[ROOT] = True
    waiting = np.arange(len(owner))
    while (ready := finishes[placeholder[waiting]] & finishes[rest[waiting]]).any():
        finishes[owner[waiting[ready]]] = True
        waiting = waiting[~finishes[owner[waiting]]]
    can_finish = finishes[placeholder] & finishes[rest]
    first = running_total(np.bincount(owner, minlength=symbols))
    frontier = np.array([ROOT])
    while len(frontier):
        rules = ranges(first[frontier], first[frontier + 1])[1]
        rules = rules[can_finish[rules]]
        met = np.zeros(symbols, bool)
        met[placeholder[rules]] = met[rest[rules]] = True
        frontier = np.flatnonzero(met & ~reached)
        reached |= met
    return can_finish & reached[owner], reached


def owners(rules: Rules) -> Integers:
    """The symbol of each rule."""
    return np.arange(len(rules.first) - 1, dtype=np.int32).repeat(np.diff(np.asarray(rules.first)))


def reweighted(rules: Rules, weight: Floats) -> Rules:
    owner = owners(rules)
    probability = weight / sums_by(owner, weight)[owner]
    running = running_total(probability)
    cumulative = running[1:] - running[np.asarray(rules.first)[owner]]
    return rules._replace(probability=probability.astype(np.float32), cumulative=cumulative.astype(np.float32))
