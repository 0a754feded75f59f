"""How freely a grammar grafts."""

from typing import NamedTuple

from markos.text.copy_limit import MaxCopy


class Style(NamedTuple):
    loose: float = 0.0  # the weight of any donor that is grammatical, beside the best few
    classic: float = 0.0  # the weight of placeholders that know only a word and its tag
    max_copy: MaxCopy = None

    @classmethod
    def of(cls, wild: float, max_copy: MaxCopy) -> "Style":
        return cls(wild, wild**3, max_copy)
