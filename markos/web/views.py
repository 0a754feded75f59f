"""Sentences and poems as the page needs them."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from markos.generate.line import Line
from markos.syntax.drawing import svg
from markos.verse.poem import Poem

View = dict[str, Any]


def line_view(line: Line, key: str, pins: Iterable[int], fresh: Iterable[int] = ()) -> View:
    return {
        "key": key,
        "text": str(line),
        "words": [
            {"text": word.spelling, "space": word.space_after, "head": word.head, "punctuation": word.upos == "PUNCT"}
            for word in line.tree
        ],
        "pins": list(pins),
        "fresh": list(fresh),
        "steps": line.steps,
        "sources": [stretch._asdict() | {"source": short_name(stretch.source)} for stretch in line.sources],
        "arcs": svg([line.tree], adaptive=False),
    }


def short_name(source: str) -> str:
    return PurePath(source).name


def passages(written: Line | Poem) -> Iterator[tuple[Line, str]]:
    """Each sentence with its text as set, which in a poem has line breaks."""
    if isinstance(written, Line):
        yield written, str(written)
        return
    verses = iter(written.lines)
    for sentence in written.sentences:
        own: list[str] = []
        while _length("".join(own)) < _length(sentence):
            own.append(next(verses))
        yield sentence, "\n".join(own)


def _length(text: str) -> int:
    return len("".join(text.split()))
