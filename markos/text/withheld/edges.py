"""The mentions that open a post and the links that end it, which it is whole without."""

import re
from collections.abc import Sequence

from markos.text.withheld.guard import Withheld
from markos.text.words import Span

# English words that show a mention or link to be part of the sentence: *@sam is late*, *the files are at LINK*.
_NEEDS_SUBJECT = (
    r"(?i)(?:is|was|has|had|does|did|said|says|and|&|or|will|would|just (?:said|got)|[^\W\d]+ed)\b(?! you\b)"
)
_NEEDS_OBJECT = (
    r"(?i)\b(?:at|to|on|in|of|by|for|from|with|via|is|are|was|and|or|the|a|my|our|your|see|visit|try|use|read|check)$"
)


def core(text: str, found: Sequence[Withheld]) -> Span:
    """Where a text lies, less the loose mentions and links among those `found`."""
    start, stop = 0, len(text)
    for each in found:
        if each.kind == "mentions" and text[start : each.start].strip() in ("", ".", "RT"):
            start = each.stop + len(text[each.stop :]) - len(text[each.stop :].lstrip(",: "))
    for each in reversed(found):
        if each.kind == "links" and not text[each.stop : stop].strip():
            stop = len(text[: each.start].rstrip(":-–—|> "))
    if start and (text[start - 1] != " " or re.match(_NEEDS_SUBJECT, text[start:])):
        start = 0
    if stop < len(text) and re.search(_NEEDS_OBJECT, text[:stop]):
        stop = len(text)
    return (start, stop) if start < stop else (0, len(text))
