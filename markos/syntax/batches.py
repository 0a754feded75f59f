"""Cutting a text into units of work. The cuts depend on the text alone, so the trees never depend on the workers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markos.text.text import Text

BATCH_CHARACTERS = 15_000
MAX_PASSAGE_CHARACTERS = 5_000  # some of Stanza's patterns take time in the square of a paragraph's length

_BREAKS = (
    re.compile(r""".*(?:[a-z]{3}[.?!]['"’”]? (?=\W?[A-Z])|[。？！])"""),
    re.compile(r".*[.?!] "),
    re.compile(".* "),
)
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff\ud800-\udfff]+")


class Batch(NamedTuple):
    passages: list[str]  # paragraphs, or the parts of a very long one
    lines: bool  # each passage is one sentence

    @property
    def word_count(self) -> int:
        return sum(passage.count(" ") + 1 for passage in self.passages)


def batches(text: Text) -> Iterator[Batch]:
    passages: list[str] = []
    size = 0
    for paragraph in text.paragraphs:
        for passage in _passages(_BLANKS.sub(" ", paragraph).strip()):
            passages.append(passage)
            size += len(passage)
            if size >= BATCH_CHARACTERS:
                yield Batch(passages, text.lines)
                passages, size = [], 0
    if passages:
        yield Batch(passages, text.lines)


def _passages(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > MAX_PASSAGE_CHARACTERS:
        limit = start + MAX_PASSAGE_CHARACTERS
        stop = next((found.end() for each in _BREAKS if (found := each.match(paragraph, start, limit))), limit)
        yield paragraph[start:stop].strip()
        start = stop
    if rest := paragraph[start:].strip():
        yield rest
