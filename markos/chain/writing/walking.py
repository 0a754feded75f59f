"""Plain random walks over a chain's moves: singly at first, and then many in step, which is several times faster."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count

import numpy as np

from markos.chain.arrays import Ints
from markos.chain.counting.counts import ROOT
from markos.chain.reading.vocabulary import END
from markos.chain.writing.moves import Moves

Walk = list[int] | None  # the ids on a way to the end; None if it got stuck or went on too long
_ENDED, _STUCK = -1, -2
_SINGLY, _IN_STEP = 128, 1024
_MOST_TICKETS = _MOST_IDS_AT_ONCE = 2**24


class Walker:
    def __init__(self, moves: Moves) -> None:
        counts = moves.counts
        self._weights, self._totals = moves.weights, moves.totals
        self._first_child, self._items = counts.first_child, counts.items
        running = moves.weights.cumsum()
        self._before = running[counts.first_child - 1]  # the weight of every move from an earlier state
        running -= self._before[counts.parents]
        running /= np.maximum(np.diff(self._before), 1)[counts.parents]
        self._targets = np.where(moves.totals[moves.targets] > 0, moves.targets, _STUCK)
        self._targets[counts.items == END] = _ENDED
        # Python indexes views several times faster than arrays.
        self._views = counts.first_child.data, running.data, counts.items.data, self._targets.data

    def walks(self, state: int, random: Callable[[], float], most: int) -> Iterator[Walk]:
        """Endless walks from `state`, of up to `most` ids each. There are none if no move leaves it."""
        if not self._totals[state]:
            return
        for done in count():
            if done >= _SINGLY and most * _IN_STEP <= _MOST_IDS_AT_ONCE and self._tickets is not None:
                generator = np.random.default_rng(int(random() * 2**53))
                yield from self._walk_in_step(self._tickets, state, generator, most)
            else:
                yield self._walk(state, random, most)

    def _walk(self, state: int, random: Callable[[], float], most: int) -> Walk:
        first_child, running, items, targets = self._views
        ids: list[int] = []
        for _ in range(most + 1):
            move, last = first_child[state], first_child[state + 1] - 1
            if move != last:
                move = bisect(running, random(), move, last)
            state = targets[move]
            if state < ROOT:
                return ids if state == _ENDED else None
            ids.append(items[move])
        return None

    @cached_property
    def _tickets(self) -> Ints | None:
        """Each move, as many times as it was seen. A mix has none, since its counts aren't whole."""
        if self._before[-1] > _MOST_TICKETS or (self._weights % 1).any():
            return None
        return np.arange(len(self._weights), dtype=np.int32).repeat(self._weights.astype(np.intp))

    def _walk_in_step(self, tickets: Ints, state: int, generator: np.random.Generator, most: int) -> Iterator[Walk]:
        walking, states = np.arange(_IN_STEP, dtype=np.uint16), np.full(_IN_STEP, state)
        steps: list[tuple[Ints, Ints]] = []  # at each, the walks that were still going, and the move that each made
        while len(walking) and len(steps) <= most:
            drawn = np.floor(generator.random(len(walking)) * self._totals.take(states)) + self._before.take(states)
            moves = tickets.take(drawn.astype(np.intp))
            steps.append((walking, moves))
            states = self._targets.take(moves)
            goes_on = states >= ROOT
            walking, states = walking[goes_on], states[goes_on]
        walks, moves = map(np.concatenate, zip(*steps, strict=True))
        ids = self._items.take(moves.take(walks.argsort(kind="stable"))).tolist()
        start = 0
        for last in (np.bincount(walks).cumsum() - 1).tolist():
            yield ids[start:last] if ids[last] == END else None
            start = last + 1
