"""A book: a title, and titled chapters of scenes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from markos.errors import BadRequest, Shortfall
from markos.generate.asking import check_whole
from markos.generate.line import Line
from markos.prose.markdown import escaped
from markos.prose.scene import Paragraph
from markos.prose.titles import Titler
from markos.prose.writer import SceneWriter

MOST_WORDS = 1_000_000
_USUAL_CHAPTER, _SHORTEST_CHAPTER = 4000, 100  # words
_SCENE_BREAK = "* * *"
Scenes = list[list[Paragraph]]


class Chapter(NamedTuple):
    title: str
    scenes: Scenes

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [paragraph for scene in self.scenes for paragraph in scene]


class Book(str):
    """Its Markdown."""

    name: str  # its title; `title` is a method of every string
    chapters: list[Chapter]

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    def _repr_markdown_(self) -> str:
        return str(self)

    @classmethod
    def of(cls, name: str, chapters: list[Chapter]) -> Book:
        book = cls("\n\n".join([f"# {escaped(name)}", *_blocks(chapters)]))
        book.name, book.chapters = name, chapters
        return book


def _blocks(chapters: Sequence[Chapter]) -> Iterator[str]:
    for number, chapter in enumerate(chapters, 1):
        yield f"## {number}. {escaped(chapter.title)}"
        for at, scene in enumerate(chapter.scenes):
            yield from [_SCENE_BREAK] * (at > 0)
            yield from (escaped(" ".join(paragraph)) for paragraph in scene)


def chapter_count(total_words: int, chapters: int | None) -> int:
    check_whole("--total-words", total_words, 1, MOST_WORDS)
    if chapters is None:
        return max(round(total_words / _USUAL_CHAPTER), 1)
    check_whole("--chapters", chapters, 1)
    if chapters > (most := max(total_words // _SHORTEST_CHAPTER, 1)):
        raise BadRequest(
            f"A chapter needs {_SHORTEST_CHAPTER} words, so {total_words:,} words make at most {most:,}. "
            "Ask for fewer --chapters, or more --total-words."
        )
    return chapters


def write_book(writer: SceneWriter, count: int, progress: Callable[[int, int], None] | None = None) -> Book:
    """If the model runs out, the error's `found` has the book as far as it got."""
    total = writer.remaining
    written: list[Scenes] = []
    try:
        for later in reversed(range(count)):
            written.append([])
            for scene in writer.scenes(stop_at=total * later // count):
                written[-1].append(list(scene))
                if progress:
                    progress(min(total - writer.remaining, total), total)
    except Shortfall as error:
        error.found = [_bound(writer, written)] if writer.remaining < total else []
        raise
    return _bound(writer, written)


def _bound(writer: SceneWriter, written: list[Scenes]) -> Book:
    written = [list(filter(None, scenes)) for scenes in written if any(scenes)]
    titler = Titler(writer, list(map(_lines, written)))
    name = titler.of_book()
    return Book.of(name, [Chapter(titler.of_chapter(at), scenes) for at, scenes in enumerate(written)])


def _lines(scenes: Scenes) -> list[Line]:
    return [line for scene in scenes for paragraph in scene for line in paragraph]
