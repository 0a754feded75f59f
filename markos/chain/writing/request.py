"""What a caller may ask of generated sentences."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypedDict

from markos.chain.reading.settings import Level, Query
from markos.errors import BadRequest
from markos.files import StrPath
from markos.generate.asking import Length, bounds_of, check_keywords, check_whole
from markos.generate.wishes import Allow
from markos.text.copy_limit import MaxCopy, check_max_copy
from markos.text.words import fold

if TYPE_CHECKING:
    from markos.generate.request import Request


class ChainOptions(TypedDict, total=False):
    """The keywords of `Chain.generate`, `sentences` and `stream`. They match the flags of `markos chain gen`."""

    seed: int | None
    start: Query | None
    words: Length | None
    items: Length | None
    max_chars: int | None
    max_copy: MaxCopy
    smoothing: str | None
    allow: Allow
    avoid: str | Iterable[str] | None
    avoid_file: StrPath | None
    avoid_letters: str | None


@dataclass(frozen=True)
class ChainRequest:
    seed: int | None = None
    start: Query | None = None
    words: Length | None = None
    items: Length | None = None
    max_chars: int | None = None
    max_copy: MaxCopy = None
    smoothing: str | None = None
    allow: Allow = None
    avoiding: Request | None = None  # a request of nothing but what to avoid

    @classmethod
    def of(cls, options: ChainOptions) -> ChainRequest:
        check_keywords(options, ChainOptions)
        given: dict[str, Any] = dict(options)
        avoided: Any = {name: given.pop(name) for name in options if name.startswith("avoid")}
        if not any(avoided.values()):
            return cls(**given)
        from markos.generate.request import Request  # slow to import

        avoiding = Request.of(avoided)
        return cls(**given, avoiding=avoiding if avoiding.constraints() else None)

    def check(self, level: Level) -> None:
        check_max_copy(self.max_copy)
        self.bounds()
        if self.seed is not None and not isinstance(self.seed, Integral):
            raise BadRequest(f"--seed is a whole number, not {self.seed!r}.")
        if self.max_chars is not None:
            check_whole("--max-chars", self.max_chars, 1)
            if level == "item":
                raise BadRequest("A chain of sequences has no characters to count. Use items=(least, most).")
        if self.avoiding and level == "item":
            raise BadRequest("A chain of sequences has no words to avoid. Leave the items out of its training.")
        if self.avoiding and isinstance(self.start, str) and self.avoiding.avoids(fold(self.start)):
            raise BadRequest("--start has something that is avoided. Drop one or the other.")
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
        avoided = self.avoiding.constraints() if self.avoiding else []
        return [flag for flag, value in asked.items() if value is not None] + avoided

    def bounds(self) -> tuple[int, int] | None:
        """The least and the greatest length, if one was asked for."""
        return bounds_of("--items", self.items) if self.words is None else bounds_of("--words", self.words)
