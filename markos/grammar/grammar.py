"""A weighted context-free grammar over a corpus."""

from typing import NamedTuple

from markos.corpus.corpus import Column
from markos.text.copy_limit import MaxCopy

NOTHING, ROOT = 0, 1


class Grammar(NamedTuple):
    """Every rule reads: symbol → a stretch of the corpus, a placeholder, the rest.

    A stretch is frames that keep the dependents they had in the source. The placeholder and the rest are symbols,
    and either may be NOTHING. A placeholder stands for the source's words between its stretch and the next.
    """

    first: Column  # by symbol, and one more: where its rules start
    start: Column  # by rule, a point of the corpus
    stop: Column
    placeholder: Column
    rest: Column
    probability: Column
    cumulative: Column  # the probability of this rule and those before it, within its symbol

    def is_empty(self) -> bool:
        return bool(self.first[ROOT] == self.first[ROOT + 1])


class Style(NamedTuple):
    """How freely a grammar grafts."""

    loose: float = 0.0  # the weight of any twin that is grammatical, beside the nearest few
    classic: float = 0.0  # the weight of placeholders that know only a word and its tag
    max_copy: MaxCopy = None

    @classmethod
    def of(cls, wild: float, max_copy: MaxCopy) -> "Style":
        return cls(wild, wild**3, max_copy)
