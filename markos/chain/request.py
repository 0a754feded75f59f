"""What a caller may ask of generated sentences."""

import re
from dataclasses import dataclass
from numbers import Integral
from typing import TypedDict

from markos.chain.settings import Level, Query, check_whole
from markos.errors import BadRequest, UnknownKeyword
from markos.text.copy_limit import MaxCopy, check_max_copy

Length = int | str | tuple[int, int] | range


class Options(TypedDict, total=False):
    """The keywords of `Chain.generate`, `sentences` and `stream`. They match the flags of `markos chain gen`."""

    seed: int | None
    start: Query | None
    words: Length | None
    items: Length | None
    max_chars: int | None
    max_copy: MaxCopy
    smoothing: str | None


@dataclass(frozen=True)
class Request:
    seed: int | None = None
    start: Query | None = None
    words: Length | None = None
    items: Length | None = None
    max_chars: int | None = None
    max_copy: MaxCopy = None
    smoothing: str | None = None

    @classmethod
    def of(cls, options: Options) -> "Request":
        if unknown := options.keys() - Options.__annotations__.keys():
            known = ", ".join(Options.__annotations__)
            raise UnknownKeyword(f"There is no keyword {min(unknown)!r}. The keywords for a chain are {known}.")
        return cls(**options)

    def check(self, level: Level) -> None:
        check_max_copy(self.max_copy)
        self.bounds()
        if self.seed is not None and not isinstance(self.seed, Integral):
            raise BadRequest(f"--seed is a whole number, not {self.seed!r}.")
        if self.max_chars is not None:
            check_whole("--max-chars", self.max_chars, 1)
            if level == "item":
                raise BadRequest("A chain of sequences has no characters to count. Use items=(least, most).")
        if self.words is not None and self.items is not None:
            raise BadRequest("--words and --items both set the length. Give one of them.")
        if self.words is not None and level == "char":
            raise BadRequest("A chain of characters can't count words. Use --items N for N characters.")
        if isinstance(self.max_copy, int) and level != "word":
            raise BadRequest("--max-copy counts words, and this chain doesn't have any. Drop it, or give 'off'.")

    @property
    def run(self) -> int | None:
        """The longest run that may be copied, if the caller set one."""
        return None if self.max_copy == "off" else self.max_copy

    def constraints(self) -> list[str]:
        """The flags that narrow this request."""
        asked = {"--start": self.start, "--words": self.words, "--items": self.items, "--max-chars": self.max_chars}
        return [flag for flag, value in asked.items() if value is not None]

    def bounds(self) -> tuple[int, int] | None:
        """The least and the greatest length, if one was asked for."""
        name, length = ("--items", self.items) if self.words is None else ("--words", self.words)
        match length:
            case None:
                return None
            case str() if found := re.fullmatch(r"(\d{1,18})(?:-(\d{1,18}))?", length):
                least, most = int(found[1]), int(found[2] or found[1])
            case range(step=1):
                least, most = length.start, length.stop - 1
            case (least, most):
                pass
            case _ if isinstance(length, Integral):
                least = most = int(length)
            case _:
                raise BadRequest(f"{name} is a number, or a range such as 8-12; not {length!r}.")
        check_whole(name, least, 1)
        check_whole(f"The top of {name}", most, least)
        return least, most
