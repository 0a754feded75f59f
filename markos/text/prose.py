"""Plain text to paragraphs. Every format ends here, once its own markup is gone."""

import re
from collections.abc import Iterable

from markos.text import chat, gutenberg
from markos.text.characters import tidy
from markos.text.headings import without_headings, without_title_page
from markos.text.layout import split_blocks, split_paragraphs
from markos.text.wrapping import unwrap

# Underscores at the edges of words, so never those in snake_case, __dunder__, @_handle_, ^_^ or a URL.
_ITALICS = re.compile(r"_(?<![\w/\\@#=]_)(?<!\w-_)(?=[^\W_]|[\"'“‘(\[&$£])((?:[^_\n]++|\n(?!\n))++)(?<!\s)_(?![\w/])")
# Transcribers also stress a part of a word, and run italics over paragraphs.
_PART_ITALICS = re.compile(r"_(?<!\w_)([^\W_]++)_(?=[^\W_])")
_STRAY_UNDERSCORE = re.compile(r"_(?:(?<![\w/]_)(?=[^\s_])|(?<=[^\s_]_)(?![\w/]))")
_BOUNDARY = "\0"  # tidied text has none of its own


def paragraphs(passages: Iterable[str], *, lines: bool) -> list[str]:
    """The prose in `passages`, each of which stands alone. With `lines`, each line is a paragraph."""
    tidied = map(tidy, passages)
    text = _BOUNDARY.join(message for passage in tidied for message in chat.messages(passage) or [passage])
    blocks = [
        block
        for part, is_book in gutenberg.split_books(text)
        for passage in part.split(_BOUNDARY)
        for block in _blocks(passage, lines, is_book)
    ]
    return [line for block in blocks for line in block.split("\n")] if lines else unwrap(blocks)


def _blocks(passage: str, lines: bool, is_book: bool) -> list[str]:
    blocks = split_blocks(_without_italics(passage, is_book))
    if not lines:
        blocks = [paragraph for block in blocks for paragraph in split_paragraphs(block)]
    if not is_book:
        return without_headings(blocks, lines=lines)
    blocks = without_headings(gutenberg.without_credits(blocks), lines=lines)
    return blocks if lines else without_title_page(blocks)


def _without_italics(text: str, is_book: bool) -> str:
    if "_" not in text:
        return text
    text = _ITALICS.sub(r"\1", text)
    return _STRAY_UNDERSCORE.sub("", _PART_ITALICS.sub(r"\1", text)) if is_book else text
