"""One source of text, as every reader gives it."""

from typing import NamedTuple


class Text(NamedTuple):
    """Clean prose: NFC, single spaces, no control characters, no markup."""

    name: str
    paragraphs: list[str]  # no sentence runs from one into the next
    lines: bool = False  # each paragraph is exactly one sentence
    conllu: str | None = None  # the file's content, if it is already parsed; `paragraphs` then has its sentences
