"""Expanding ROOT until no placeholder is left."""

from bisect import bisect
from collections.abc import Callable
from random import Random
from typing import TypeVar

from markos.corpus.columns import view
from markos.grammar.rules import ROOT, Rules

MOST_RULES = 600  # the classic model's frames may be cyclic

_Symbol = TypeVar("_Symbol")
# Chooses a rule for a symbol, pushes what the rule leaves to expand, last first, and returns the rule.
Expander = Callable[[_Symbol, list[_Symbol]], int]


def derive(expand: Expander[_Symbol], root: _Symbol) -> list[int]:
    """The rules of one sentence, in the order of its words, or none if it grew too long."""
    pending, rules = [root], []
    for _ in range(MOST_RULES):
        rules.append(expand(pending.pop(), pending))
        if not pending:
            return rules
    return []


def unconstrained(rules: Rules, random: Random) -> Expander[int]:
    first, cumulative = view(rules.first), view(rules.cumulative)
    placeholder, rest = view(rules.placeholder), view(rules.rest)
    chance = random.random

    def expand(symbol: int, pending: list[int]) -> int:
        rule = bisect(cumulative, chance(), first[symbol], first[symbol + 1] - 1)
        if after := rest[rule]:
            pending.append(after)
        if inside := placeholder[rule]:
            pending.append(inside)
        return rule

    return expand


def repeating_patterns(expand: Expander[int], times: int) -> Expander[int]:
    """Each rule that is drawn for ROOT serves so many sentences in a row."""
    waiting: list[tuple[int, list[int]]] = []

    def repeating(symbol: int, pending: list[int]) -> int:
        if symbol != ROOT:
            return expand(symbol, pending)
        if not waiting:
            parts: list[int] = []
            waiting.extend([(expand(ROOT, parts), parts)] * times)
        rule, parts = waiting.pop()
        pending += parts
        return rule

    return repeating if times > 1 else expand
