"""Plain text to paragraphs. Every format but a chat's ends here, once its own markup is gone."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from markos.text.characters import tidy
from markos.text.cleaning import gutenberg
from markos.text.cleaning.furniture import SECTION_LABELS, without_furniture
from markos.text.cleaning.headings import without_headings, without_title_page
from markos.text.cleaning.layout import list_items, split_blocks, split_paragraphs
from markos.text.cleaning.lines import Breaks, meaning_of_breaks, own_paragraphs
from markos.text.cleaning.script import speeches
from markos.text.cleaning.wrapping import unwrap
from markos.text.message import HEADINGS, SPEAKER_MARK, Message

# Underscores at the edges of words, so never those in snake_case, __dunder__, @_handle_, ^_^ or a URL.
_ITALICS = re.compile(r"_(?<![\w/\\@#=]_)(?<!\w-_)(?=[^\W_]|[\"'“‘(\[&$£])((?:[^_\n\0]++|\n(?!\n))++)(?<!\s)_(?![\w/])")
# Transcribers also stress a part of a word, and run italics over paragraphs.
_PART_ITALICS = re.compile(r"_(?<!\w_)([^\W_]++)_(?=[^\W_])")
_STRAY_UNDERSCORE = re.compile(r"_(?:(?<![\w/]_)(?=[^\s_])|(?<=[^\s_]_)(?![\w/]))")
_BOUNDARY = "\0"  # tidied text has none of its own


class TextStyle(NamedTuple):
    """What is known of a text before it is read."""

    lines: bool = False  # each line is a sentence
    prose: bool = False  # it is no script or list, and has no furniture
    marked_up: bool = False  # markup gave its paragraphs, so a line break is within one
    has_speakers: bool = False


class Prose(NamedTuple):
    paragraphs: list[str]
    left_out: Counter[str]
    by_line: bool  # its lines were found to be sentences
    speeches: int  # how many of a script's were kept


def clean(passages: Iterable[str], style: TextStyle, keeps: Callable[[Message], bool]) -> Prose:
    """The prose in `passages`, each of which stands alone. `keeps` is asked of each speech, and of the narrative."""
    cleaner = _Cleaner(style, keeps)
    blocks = [
        block
        for part, is_book in gutenberg.split_books(_BOUNDARY.join(map(tidy, passages)))
        for passage in _without_italics(part, is_book).split(_BOUNDARY)
        for block in cleaner.blocks(passage, is_book)
    ]
    paragraphs = [line for block in blocks for line in block.split("\n")] if style.lines else unwrap(blocks)
    return Prose(paragraphs, +cleaner.left_out, cleaner.by_line, cleaner.speeches)


class _Cleaner:
    def __init__(self, style: TextStyle, keeps: Callable[[Message], bool]) -> None:
        self._style, self._keeps = style, keeps
        self.left_out = Counter[str]()
        self.by_line = False
        self.speeches = 0

    def blocks(self, passage: str, is_book: bool) -> list[str]:
        if not passage or passage.isspace():
            return []
        if "\n" not in passage and "[" not in passage and passage[0].isalpha() and not is_book:  # a table's cell
            return without_headings([passage], lines=self._style.lines) if self._keeps(Message()) else []
        if self._style.prose:
            return self._narrative(passage, is_book, is_song=False)
        passage, removed = without_furniture(passage)
        self.left_out += removed
        is_song = SECTION_LABELS in removed
        script = None if is_song else speeches(passage, sure=self._style.has_speakers)
        if not script:
            return self._narrative(passage, is_book, is_song)
        opening, turns = script
        kept = [turn.text for turn in turns if self._keeps(turn)]
        self.speeches += len(kept)
        spoken = split_blocks("\n\n".join(kept))
        return self._narrative(opening, is_book, is_song, spoken) + (
            gutenberg.without_credits(spoken) if is_book else spoken
        )

    def _narrative(self, text: str, is_book: bool, is_song: bool, after: list[str] | None = None) -> list[str]:
        """`after` is the speeches that follow, beside which a title can be told."""
        blocks = split_blocks(text.replace(SPEAKER_MARK, ""))
        if not blocks or not self._keeps(Message()):
            return []
        if is_book:
            blocks = gutenberg.without_credits(blocks)
        breaks = self._breaks(blocks, is_song)
        by_line = self._style.lines or breaks is Breaks.SENTENCE
        if breaks is Breaks.PARAGRAPH:
            blocks = [
                each
                for block in blocks
                for item in split_paragraphs(block)
                for each in own_paragraphs(item.split("\n"))
            ]
        elif not by_line:
            blocks = [paragraph for block in blocks for paragraph in split_paragraphs(block)]
        kept = without_headings(blocks, lines=by_line, among_prose=bool(after))
        if is_book and not by_line:
            kept = without_title_page(kept)
        self.left_out[HEADINGS] += len(blocks) - len(kept)
        if breaks is not Breaks.SENTENCE:
            return kept
        self.by_line = True
        return [line for block in kept for line in list_items(block)]

    def _breaks(self, blocks: list[str], is_song: bool) -> Breaks:
        if self._style.lines or self._style.prose:
            return Breaks.WRAP
        breaks = Breaks.SENTENCE if is_song else meaning_of_breaks(blocks)
        return Breaks.WRAP if breaks is Breaks.PARAGRAPH and self._style.marked_up else breaks


def _without_italics(text: str, is_book: bool) -> str:
    if "_" not in text:
        return text
    text = _ITALICS.sub(r"\1", text)
    return _STRAY_UNDERSCORE.sub("", _PART_ITALICS.sub(r"\1", text)) if is_book else text
