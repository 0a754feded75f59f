"""Listing all of a grammar's sentences, where they are few, so that a refusal's count is exact."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from markos.grammar.grammar import Grammar
from markos.grammar.rules import Rules

_MOST_JOINS, _JOINS_A_RULE = 400_000, 10  # the work allowed is about half a second's
_Symbol = TypeVar("_Symbol", bound=Hashable)
# Every rule of a symbol, each with what it leaves to expand, last first.
Options = Callable[[_Symbol], Iterable[tuple[int, Sequence[_Symbol]]]]
_Yields = dict[str, tuple[int, ...]]  # each distinct text, with the rules of one way to get it


class _TooMany(Exception):
    pass


def all_sentences(grammar: Grammar, options: Options[_Symbol], roots: Iterable[_Symbol]) -> list[list[int]] | None:
    """The rules of each, or None if there are too many to list."""
    lister = _Lister(grammar, options)
    try:
        return [list(rules) for root in roots for rules in lister.yields(root).values()]
    except (_TooMany, RecursionError):  # a cycle of frames has no end
        return None


def every_rule(rules: Rules) -> Options[int]:
    def options(symbol: int) -> Iterator[tuple[int, list[int]]]:
        for rule in rules.of(symbol):
            yield rule, [part for part in (rules.rest[rule], rules.placeholder[rule]) if part]

    return options


class _Lister(Generic[_Symbol]):
    def __init__(self, grammar: Grammar, options: Options[_Symbol]) -> None:
        self._grammar, self._options = grammar, options
        self._known: dict[_Symbol, _Yields] = {}
        self._joins = 0

    def yields(self, symbol: _Symbol) -> _Yields:
        if symbol not in self._known:
            found: _Yields = {}
            for rule, parts in self._options(symbol):
                self._joins += _JOINS_A_RULE
                so_far: _Yields = {self._grammar.marked([rule]): (rule,)}
                for part in reversed(parts):
                    so_far = self._joined(so_far, self.yields(part))
                found |= so_far
            self._known[symbol] = found
        return self._known[symbol]

    def _joined(self, left: _Yields, right: _Yields) -> _Yields:
        self._joins += len(left) * len(right)
        if self._joins > _MOST_JOINS:
            raise _TooMany
        return {text + more: rules + others for text, rules in left.items() for more, others in right.items()}
