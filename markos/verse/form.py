"""Forms of poems, written a line for a line: an optional rhyme letter, then the syllables."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from markos.errors import BadInput, BadRequest
from markos.files import StrPath
from markos.language.english.sounds import ANY, STRONG, WEAK

MOST_LINES, MOST_SYLLABLES = 100, 30
_BUILT_IN = Path(__file__).with_name("forms")
_BEATS = {"da": WEAK, "dum": STRONG, "any": ANY}


class Verse(NamedTuple):
    pattern: str
    rhyme: str  # lines with the same letter rhyme; "" rhymes with nothing


class Form:
    """`Form(["A da DUM da DUM", "A 4"])` is two lines that rhyme: two iambs, then any four syllables."""

    def __init__(self, lines: str | Iterable[str | int], name: str = "The form") -> None:
        written = lines.splitlines() if isinstance(lines, str) else map(str, lines)
        self.verses = [_verse(line, name) for line in (each.partition("#")[0].strip() for each in written) if line]
        if not 1 <= len(self.verses) <= MOST_LINES:
            raise BadInput(
                f"{name} has {len(self.verses)} lines. Give it 1 to {MOST_LINES}, such as `A da DUM` or `7`."
            )

    @staticmethod
    def names() -> list[str]:
        return sorted(path.stem for path in _BUILT_IN.iterdir())

    @classmethod
    def read(cls, path: StrPath) -> Form:
        from markos.text.reading import read_list

        return cls(read_list(path), os.fspath(path))

    @classmethod
    def of(cls, form: str | StrPath | Form) -> Form:
        """A form itself, the name of a built-in one, or the `Path` of a file."""
        if isinstance(form, Form):
            return form
        if isinstance(form, os.PathLike):
            return cls.read(form)
        if form not in cls.names():
            raise BadRequest(
                f"There is no form called {form!r}. Choose from {', '.join(cls.names())}, or write a Form."
            )
        return cls((_BUILT_IN / f"{form}.txt").read_text("utf-8"))


def _verse(line: str, name: str) -> Verse:
    items = line.replace("-", " ").replace(",", " ").replace(":", " ").lower().split() or [""]
    rhyme = items.pop(0).upper() if len(items[0]) == 1 and items[0].isalpha() else ""
    beats = [ANY * int(item) if item.isdecimal() and len(item) < 4 else _BEATS.get(item, "") for item in items]
    if not beats or not all(beats) or len("".join(beats)) > MOST_SYLLABLES:
        raise BadInput(
            f"{name} has a line that markos can't read: {line!r}. Write a rhyme letter if it rhymes, then a number of "
            f"syllables or beats (da, DUM, any), {MOST_SYLLABLES} at most: `A da DUM da DUM` or `7`."
        )
    return Verse("".join(beats), rhyme)
