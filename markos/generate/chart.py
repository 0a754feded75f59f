"""The chart: for each symbol and *goal*, the probability that the symbol yields words which meet the goal.

A goal is one state from each demand. For a rule `symbol → stretch placeholder rest`, the recurrence is

    tail(goal)   = Σ inside(placeholder, left) · inside(rest, right)     over the goal's splits
    inside(goal) = Σ probability · [stretch fits left] · tail(right)     over the symbol's rules and the goal's splits

This is the inside algorithm (Baker 1979; Lari and Young 1990), with goals where parsing has spans. Sampling top-down in
proportion to inside probabilities is exact.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, reduce
from itertools import product
from random import Random

import numpy as np

from markos.corpus.arrays import Flags, Floats, Integers
from markos.generate.demands import Demand
from markos.generate.sampler import derive
from markos.grammar.builder import owners, useful_rules
from markos.grammar.rules import NOTHING, ROOT, Rules

_MOST_ROUNDS = 80
_RAREST = 1e-100  # of a discouraged rule, which has to stay possible
_MOST_REMEMBERED = 50_000
Choices = tuple[list[float], list[tuple[int, int]]]  # running weights, and what each chooses


def states_of(demand: Demand) -> list[Hashable]:
    """A demand's states, each after those that it splits into."""
    ordered: dict[Hashable, None] = {}
    pending = list(demand.accepted)
    while pending:
        state = pending[-1]
        parts = [part for split in demand.splits(state) for part in split if part != state and part not in ordered]
        if parts:
            pending.append(parts[0])
        else:
            ordered[pending.pop()] = None
    return list(ordered)


def size_of(demands: Sequence[Demand]) -> tuple[int, int]:
    """How many goals and how many splits a chart would have."""
    goals = splits = 1
    for demand in demands:
        states = states_of(demand)
        goals *= len(states)
        splits *= sum(1 for state in states for _ in demand.splits(state))
    return goals, splits


class Chart:
    brevity = 0.0  # if set, each character has multiplied a sentence's weight by exp(-brevity)
    sharpness = 1.0  # the power of each choice's probability. Below 1, rare sentences come sooner

    def __init__(self, rules: Rules, allowed: Flags, demands: Sequence[Demand], tolerance: float = 1e-3) -> None:
        """The demands' stretches are those of the rules, and then an empty one. `allowed` is by rule."""
        self._tolerance = tolerance
        states = [states_of(demand) for demand in demands]
        fits: list[Flags] = [
            np.array([demand.fits(state) for state in each]) for demand, each in zip(demands, states, strict=True)
        ]
        self._keep_rules(rules, reduce(np.logical_and, (table[:, :-1].any(axis=0) for table in fits), allowed))

        # Goals are numbered in the order of a product, so each comes after its parts.
        self._splits = [np.zeros((2, 1), int)]
        self._accepted = np.zeros(1, int)
        self._fits = np.ones((1, len(self._rules) + 1), bool)
        for demand, each, table in zip(demands, states, fits, strict=True):
            number = {state: at for at, state in enumerate(each)}
            own = [np.array([(number[left], number[right]) for left, right in demand.splits(s)]).T for s in each]
            self._splits = [
                (old[:, :, None] * len(each) + new[:, None, :]).reshape(2, -1)
                for old, new in product(self._splits, own)
            ]
            self._accepted = np.add.outer(self._accepted * len(each), [number[s] for s in demand.accepted]).ravel()
            table = table[:, np.append(self._rules, -1)]
            self._fits = (self._fits[:, None] & table).reshape(-1, table.shape[1])
        self._fill()
        self._choices: dict[tuple[bool, int, int], Choices] = {}

    def _keep_rules(self, rules: Rules, allowed: Flags) -> None:
        """Keep the allowed rules that can finish and that ROOT can reach, and number their symbols and tails."""
        chosen = np.flatnonzero(allowed)
        owner, placeholder, rest = (np.asarray(each)[chosen] for each in (owners(rules), rules.placeholder, rules.rest))
        kept, reached = useful_rules(owner, placeholder, rest, len(rules.first))
        number = reached.cumsum() - 1
        self._symbols = int(reached.sum())
        self._rules, self._owner = chosen[kept], number[owner[kept]]
        self._first = np.searchsorted(self._owner, np.arange(self._symbols + 1))
        self._probability = np.asarray(rules.probability)[self._rules].astype(float)
        tails, self._tail = np.unique(
            number[placeholder[kept]] * self._symbols + number[rest[kept]], return_inverse=True
        )
        self._placeholder, self._rest = np.divmod(tails, self._symbols)

    def _fill(self) -> None:
        goals, tail_count = len(self._splits), len(self._rest)
        self._tails, self._lefts, self._rights = np.zeros((3, goals, tail_count))
        self._root = np.zeros(goals)
        has_left, has_right, has_tail = np.zeros((3, goals), bool)

        @cache
        def fitting(goal: int) -> tuple[Integers, Integers, Floats]:
            rules = np.flatnonzero(self._fits[goal, :-1])
            return self._owner[rules], self._tail[rules], self._probability[rules]

        def through_tails(splits: list[tuple[int, int]], total: Floats) -> Floats:
            for left, right in splits:
                total += self._lefts[left] * self._rights[right]
            return total

        def through_rules(splits: list[tuple[int, int]], total: Floats) -> Floats:
            for left, right in splits:
                owner, tail, probability = fitting(left)
                np.add.at(total, owner, probability * self._tails[right][tail])
            return total

        for goal, table in enumerate(self._splits):
            splits = table.T.tolist()
            has_left[goal] = has_right[goal] = has_tail[goal] = True
            for_tails = [(left, right) for left, right in splits if has_left[left] and has_right[right]]
            for_rules = [(left, right) for left, right in splits if has_tail[right] and len(fitting(left)[0])]
            known_tails = through_tails([split for split in for_tails if goal not in split], np.zeros(tail_count))
            known = through_rules([split for split in for_rules if split[1] != goal], np.zeros(self._symbols))
            known[NOTHING] = self._fits[goal, -1]
            for_tails = [split for split in for_tails if goal in split]
            for_rules = [split for split in for_rules if split[1] == goal]

            # A goal can be one of its own parts, as when the other part is empty. Go round until that settles.
            inside = known
            for _ in range(_MOST_ROUNDS if known.any() or known_tails.any() else 0):
                self._lefts[goal], self._rights[goal] = inside[self._placeholder], inside[self._rest]
                self._tails[goal] = through_tails(for_tails, known_tails.copy())
                earlier, inside = inside, through_rules(for_rules, known.copy())
                if not (inside / (1 + self._tolerance) > earlier).any():
                    break
            self._root[goal] = inside[ROOT]
            has_left[goal], has_right[goal] = self._lefts[goal].any(), self._rights[goal].any()
            has_tail[goal] = self._tails[goal].any()

    @property
    def mass(self) -> float:
        """The probability that a sentence meets every demand."""
        return float(self._root[self._accepted].sum())

    @property
    def masses(self) -> list[float]:
        """For each choice of the demands' accepted states, in the order of their product."""
        return list(self._root[self._accepted].tolist())

    def sampler(self, random: Random, among: slice = slice(None)) -> Callable[[], list[int]]:
        """Draws the rules of a sentence that meets every demand, in the ways that are `among` the `masses`."""
        goals, weights = self._accepted[among].tolist(), self.masses[among]

        def choose(is_tail: bool, item: int, goal: int) -> tuple[int, int]:
            weights, options = self.choices(is_tail, item, goal)
            return options[bisect(weights, random.random() * weights[-1], 0, len(options) - 1)]

        def expand(target: tuple[int, int], pending: list[tuple[int, int]]) -> int:
            rule, tail_goal = choose(False, *target)
            pending += self.parts(rule, *choose(True, self._tail[rule], tail_goal))
            return int(self._rules[rule])

        return lambda: derive(expand, (ROOT, random.choices(goals, weights)[0]))

    def discourage(self, roots: Sequence[int], factor: float) -> None:
        """Make these rules of ROOT less likely, once for each time that one is listed. `masses` stay as they were."""
        rows = np.searchsorted(self._rules, roots)
        np.multiply.at(self._probability, rows, factor)
        self._probability[rows] = self._probability[rows].clip(_RAREST)
        for goal in self._accepted.tolist():
            self._choices.pop((False, ROOT, goal), None)

    @property
    def roots(self) -> list[tuple[int, int]]:
        """ROOT, with each goal that a sentence can meet."""
        return [(ROOT, goal) for goal in self._accepted.tolist() if self._root[goal]]

    def options(self, target: tuple[int, int]) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """All that the sampler could choose for a symbol and its goal: a rule, and what that leaves to expand."""
        for rule, tail_goal in self.choices(False, *target)[1]:
            for goals in self.choices(True, self._tail[rule], tail_goal)[1]:
                yield int(self._rules[rule]), self.parts(rule, *goals)

    def parts(self, rule: int, left: int, right: int) -> list[tuple[int, int]]:
        """The symbols that a rule leaves to expand, last first, each with its goal."""
        tail = self._tail[rule]
        return [part for part in ((self._rest[tail], right), (self._placeholder[tail], left)) if part[0] != NOTHING]

    def choices(self, is_tail: bool, item: int, goal: int) -> Choices:
        """The terms of the recurrence: a tail's (left, right) goals, or a symbol's (rule, goal for its tail)."""
        key = (is_tail, item, goal)
        found = self._choices.get(key)  # looked up once, since another thread may clear them at any moment
        if found is None:
            if len(self._choices) > _MOST_REMEMBERED:
                self._choices.clear()
            left, right = self._splits[goal]
            if is_tail:
                terms = self._lefts[left, item] * self._rights[right, item]
                split = terms.nonzero()[0]
                terms, chosen = terms[split], left[split]
            else:
                first, end = self._first[item : item + 2]
                split, chosen = self._fits[left, first:end].nonzero()
                chosen += first
                terms = self._probability[chosen] * self._tails[right[split], self._tail[chosen]]
                possible = terms.nonzero()[0]
                terms, chosen, split = terms[possible], chosen[possible], split[possible]
            running = (terms if self.sharpness == 1 else terms**self.sharpness).cumsum()
            found = running.tolist(), list(zip(chosen.tolist(), right[split].tolist(), strict=True))
            self._choices[key] = found
        return found
