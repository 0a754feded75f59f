"""What counts as a word, and when two words are the same."""

import re
import unicodedata
from collections.abc import Iterator

Span = tuple[int, int]  # of characters

# The characters of scripts that are written without spaces.
UNSPACED_RANGES = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60"
UNSPACED = re.compile(f"[{UNSPACED_RANGES}]")
_PIECE = re.compile(r"(?:[^\s—-]|(?<!-)-(?!-))+")
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def word_spans(text: str) -> Iterator[Span]:
    """Where each word lies, less the punctuation around it.

    Words are split at white space and dashes, and hold a letter or digit.
    """
    for piece in _PIECE.finditer(text):
        if core := _CORE.search(text, *piece.span()):
            yield core.span()


def words(text: str) -> list[str]:
    """The words of `text` as a person counts them: *don't* and *well-known* are one each."""
    return [text[start:stop] for start, stop in word_spans(text)]


def fold(word: str) -> str:
    """A word as requests match it: whatever its case or style of apostrophe."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def bare(word: str) -> str:
    """A word as the copy limit compares it: without case or punctuation."""
    return _NOT_ALPHANUMERIC.sub("", word.lower())
