"""How freely a grammar grafts."""

from collections.abc import Iterable
from typing import NamedTuple

from markos.text.copy_limit import MaxCopy
from markos.text.withheld.guard import Guard


class Style(NamedTuple):
    loose: float = 0.0  # the weight of any donor that is grammatical, beside the best few
    classic: float = 0.0  # the weight of placeholders that know only a word and its tag
    max_copy: MaxCopy = None
    is_bold: bool = False  # its grafts are scored for being striking, more than for making sense
    guard: Guard = Guard()

    def naming(self, texts: Iterable[str]) -> "Style":
        return self._replace(guard=self.guard.naming(texts))

    @classmethod
    def of(cls, wild: float, max_copy: MaxCopy) -> "Style":
        """Classic placeholders do more harm than loose donors, so they come in later."""
        return cls(wild, wild**3, max_copy)

    @property
    def wholly_classic(self) -> float:
        """The share of sentences that have no pattern, but classic placeholders all the way from ROOT."""
        return self.classic**2
