"""Forms of poems, written a line for a line: an optional rhyme letter, then the syllables."""

from __future__ import annotations

import copy
import os
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from markos.errors import BadInput, BadRequest
from markos.files import StrPath
from markos.language.english.sounds import ANY, STRONG, WEAK

MOST_LINES, MOST_SYLLABLES = 100, 30
_BUILT_IN = Path(__file__).with_name("forms")
_BEATS = {"da": WEAK, "dum": STRONG, "any": ANY}
_FREE = "3-12"
_ITEM = re.compile(r"\d+(?: ?[-–] ?\d+)*|[^\s,:–-]+")


class Verse(NamedTuple):
    """What a form asks of one line."""

    patterns: tuple[str, ...]  # of `sounds`; the line has any one of them
    rhyme: str = ""  # lines with the same letter rhyme; "" rhymes with nothing
    refrain: str = ""  # lines with the same mark, such as A1, are one line
    opens_stanza: bool = False  # a blank line comes before it
    initial: str = ""  # its first letter, in an acrostic


class Form:
    """`Form(["A da DUM da DUM", "A 4"])` is two lines that rhyme: two iambs, then any four syllables."""

    def __init__(self, lines: str | Iterable[str | int], name: str = "The form") -> None:
        self.verses: list[Verse] = []
        after_blank = False
        for line in lines.splitlines() if isinstance(lines, str) else map(str, lines):
            if written := line.partition("#")[0].strip():
                self.verses.append(_verse(written, name)._replace(opens_stanza=after_blank and bool(self.verses)))
            after_blank = not written and (after_blank or not line.strip())
        if not 1 <= len(self.verses) <= MOST_LINES:
            raise BadInput(
                f"{name} has {len(self.verses)} lines. Give it 1 to {MOST_LINES}, such as `A da DUM` or `7`."
            )
        for at, verse in enumerate(self.verses):
            if verse.patterns != self.verses[self.copies(at)[0]].patterns:
                raise BadInput(f"{name} gives the refrain {verse.refrain} two metres. Write it the same way each time.")

    def copies(self, line: int) -> list[int]:
        """The lines that are this one: itself, or each place of its refrain."""
        mark = self.verses[line].refrain
        return [at for at, verse in enumerate(self.verses) if verse.refrain == mark] if mark else [line]

    def spelling(self, acrostic: str | None) -> Form:
        """This form, with lines whose first letters spell a word. A free form takes a line for each letter."""
        if not acrostic:
            return self
        stanzas = _letters(acrostic)
        letters, form = "".join(stanzas), copy.copy(self)
        if len(letters) <= MOST_LINES and all(verse[:3] == _verse("free", "")[:3] for verse in self.verses):
            form = Form("\n".join("free\n" * len(stanza) for stanza in stanzas))
        if len(letters) != len(form.verses):
            raise BadRequest(
                f"--acrostic has {len(letters)} letters, and the form has {len(form.verses)} lines. "
                f"Give a letter for each line, or use the form free, which takes up to {MOST_LINES}."
            )
        if any(letter != letters[form.copies(at)[0]] for at, letter in enumerate(letters)):
            raise BadRequest("--acrostic gives a refrain two first letters. Repeat its letter, or use another form.")
        form.verses = [verse._replace(initial=letter) for verse, letter in zip(form.verses, letters, strict=True)]
        return form

    @staticmethod
    def names() -> list[str]:
        return sorted(path.stem for path in _BUILT_IN.iterdir())

    @classmethod
    def read(cls, path: StrPath) -> Form:
        from markos.text.reading import read_lines

        return cls(read_lines(path), os.fspath(path))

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


def _letters(acrostic: str) -> list[str]:
    """Of each of its words, without accents."""
    words = unicodedata.normalize("NFKD", acrostic.lower()).split()
    stanzas = [letters for word in words if (letters := "".join(filter(str.isalnum, word)))]
    if not re.fullmatch("[a-z]+", "".join(stanzas)):
        raise BadRequest(f"--acrostic takes the letters from A to Z, not {acrostic!r}.")
    return stanzas


def _verse(line: str, name: str) -> Verse:
    items = _ITEM.findall(line.lower()) or [""]
    mark = items.pop(0).upper() if re.fullmatch(r"[^\W\d_]\d*", items[0]) else ""
    choices = [_choices(item) for item in items]
    # The first few say whether a line is too long, and so whether its choices are too many to list.
    patterns = dict.fromkeys(map("".join, islice(product(*choices), MOST_SYLLABLES**2)))
    if not (choices and patterns) or sum(len(each[-1]) for each in choices) > MOST_SYLLABLES:
        raise BadInput(
            f"{name} has a line that markos can't read: {line!r}. Write a rhyme letter if it rhymes, then beats (da, "
            f"DUM, any), a number or range of syllables, {MOST_SYLLABLES} at most, or free: `A da DUM`, `7` or `3-9`."
        )
    return Verse(tuple(patterns), mark[:1], mark if mark[1:] else "")


def _choices(item: str) -> list[str]:
    """The patterns that one item of a line allows; none if it can't be read."""
    if item in _BEATS:
        return [_BEATS[item]]
    counts = re.fullmatch(r"0*([1-9]\d?)(?: ?[-–] ?0*(\d\d?))?", _FREE if item == "free" else item)
    return [ANY * count for count in range(int(counts[1]), int(counts[2] or counts[1]) + 1)] if counts else []
