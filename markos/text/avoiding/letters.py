"""What --avoid-letters keeps out."""

import re
import unicodedata

from markos.text.words import fold

_RANGE = re.compile(r"(?<!-)([^\W_])-([^\W_])(?!-)")
_SAME_QUOTES = str.maketrans("“”„‘", '"""\'')


def letters_of(given: str) -> frozenset[str]:
    """The characters of "aeiou", "a, e", "a-e" or "@#". A comma or hyphen between two letters only parts them."""
    spread = _RANGE.sub(lambda found: _between(found[1], found[2]), fold(given))
    listed = re.sub(r"(?<=[^\W_])\s*[,-]\s*(?=[^\W_])|(?<=[^\s,]),\s*(?=[^\s,])|[\s\ufe0f]", "", spread)
    return frozenset(listed.translate(_SAME_QUOTES))


def _between(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1))) or first + last


def has_any(folded: str, letters: frozenset[str]) -> bool:
    """Whether a text has one of them, with or without an accent."""
    if folded.isascii():
        return not letters.isdisjoint(folded)
    return not letters.isdisjoint(folded.translate(_SAME_QUOTES) + unicodedata.normalize("NFD", folded))
