"""A poem's lines, some of which may still be empty."""

from collections.abc import Iterator

from markos.verse.candidate import Part

Filled = tuple[Part | None, ...]  # by line; a sentence of several lines stands in each of them


def sentences_of(filled: Filled) -> Iterator[tuple[range, Part]]:
    """In order, with the lines that each fills."""
    at = 0
    while at < len(filled):
        part = filled[at]
        if part:
            yield range(at, at + len(part.ends)), part
        at += len(part.ends) if part else 1


def lines_of(filled: Filled) -> list[str]:
    return [line for _, part in sentences_of(filled) for line in part.lines]


def last_words(filled: Filled) -> dict[int, str]:
    return {at: word for span, part in sentences_of(filled) for at, word in zip(span, part.last_words, strict=True)}


def words_of(filled: Filled) -> set[str]:
    return {word for part in filled if part for word in part.candidate.words}
