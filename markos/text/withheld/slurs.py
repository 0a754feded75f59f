"""Slurs, as whole words."""

import re
from collections.abc import Iterator
from functools import cache
from operator import add
from pathlib import Path
from typing import NamedTuple

from markos.text.words import Span

_ASCII_LETTERS = bytes(code if chr(code).isalpha() and code < 128 else 32 for code in range(256)).lower()


class SlurList(NamedTuple):
    """The sections of slurs.txt. Two words have a hyphen between them."""

    slurs: frozenset[str]
    innocent: frozenset[str]
    pairs: frozenset[str]
    foreign: frozenset[str]


@cache
def listed() -> SlurList:
    lines = Path(__file__).with_name("slurs.txt").read_text("utf-8").splitlines()
    _, *sections = " ".join(line for line in lines if not line.startswith("#")).split("[")
    entries = (section.split()[1:] for section in sections)
    return SlurList(*(frozenset([*each, *(word + "s" for word in each)]) for each in entries))


@cache
def _signs() -> frozenset[bytes]:
    return frozenset(each.rpartition("-")[2].encode() for each in listed().slurs | listed().pairs)


def may_have_slur(text: str) -> bool:
    """A quick test, which misses none."""
    runs = text.encode(errors="replace").translate(_ASCII_LETTERS).split()
    return not _signs().isdisjoint([*runs, *map(add, runs, runs[1:])] if "-" in text else runs)


def slurs(text: str) -> Iterator[Span]:
    if not may_have_slur(text):
        return
    known = listed()
    runs = list(re.finditer(r"[^\W\d_]+", text))
    words = ["", *(run[0].lower() for run in runs), ""]
    for at, run in enumerate(runs):
        before, word, after = words[at : at + 3]
        if word in known.slurs and known.innocent.isdisjoint((f"{before}-{word}", f"{word}-{after}")):
            yield run.span()
        elif f"{word}-{after}" in known.pairs or (after and word + after in known.slurs):
            gap = text[run.end() : runs[at + 1].start()]
            if gap == "-" or (gap == " " and f"{word}-{after}" in known.pairs):
                yield run.start(), runs[at + 1].end()
