"""The rules of a weighted context-free grammar over a corpus."""

from typing import NamedTuple

from markos.corpus.columns import Column, Point

NOTHING, ROOT = 0, 1


class Rules(NamedTuple):
    """Every rule reads: symbol → a stretch of the corpus, a placeholder, the rest.

    A stretch is frames that keep the dependents they had in the source. The placeholder and the rest are symbols,
    and either may be NOTHING. A placeholder stands for the source's words between its stretch and the next.
    """

    first: Column[int, int]  # by symbol, and one more: where its rules start
    start: Column[int, Point]  # by rule
    stop: Column[int, Point]
    placeholder: Column[int, int]
    rest: Column[int, int]
    probability: Column[int, float]
    cumulative: Column[int, float]  # the probability of this rule and those before it, within its symbol
    first_site: int = 0  # the symbols before this one are the classic model's placeholders

    def __repr__(self) -> str:
        return f"<{len(self.start):,} rules for {len(self.first) - 1:,} symbols>"

    def of(self, symbol: int) -> range:
        return range(self.first[symbol], self.first[symbol + 1])


class Rule(NamedTuple):
    """One rule, spelled out."""

    symbol: int
    stretch: str
    placeholder: int
    rest: int
    probability: float

    def __repr__(self) -> str:
        parts = [repr(self.stretch)] * bool(self.stretch) + [_name(each) for each in self[2:4] if each != NOTHING]
        return f"{_name(self.symbol)} → {' '.join(parts) or 'nothing'}  [{self.probability:.3g}]"


def _name(symbol: int) -> str:
    return "ROOT" if symbol == ROOT else f"S{symbol}"
