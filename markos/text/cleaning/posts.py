"""Messages to paragraphs. Each message stands alone, and none is taken for a heading."""

import re
from collections.abc import Callable

from markos.text.characters import tidy
from markos.text.cleaning.lines import own_paragraphs
from markos.text.message import BOUNDARY

_ADDRESSEES = re.compile(rf"{BOUNDARY}\n+(?:@[\w.@#-]++[,:]?(?: |(?=\n))\n*)+")
# A link within a sentence is one of its words. One after it, or alone, is not.
_LOOSE_LINKS = re.compile(r"h(?:(?<=\nh)|(?<=[^\w\s:,] h))ttps?://\S++(?: https?://\S++)*+(?=\n)")


def cleaned(texts: list[str], to_plain: Callable[[str], str]) -> list[str]:
    """Each text as tidy lines. Patterns run over them all at once, which is many times quicker."""
    joined = "".join(f"{BOUNDARY}\n{text.replace(BOUNDARY, '')}\n" for text in texts)
    plain = tidy(to_plain(joined.replace("\r\n", "\n"))) + "\n"
    if "@" in plain:
        plain = _ADDRESSEES.sub(f"{BOUNDARY}\n", plain)
    if "://" in plain:
        plain = _LOOSE_LINKS.sub("", plain).replace(" \n", "\n")
    return [text.strip() for text in plain.split(BOUNDARY)[1:]]


def message_paragraphs(text: str, *, lines: bool) -> list[str]:
    if "\n" not in text:
        return [text] if text else []
    if lines:
        return list(filter(None, text.split("\n")))
    return [each.replace("\n", " ") for block in text.split("\n\n") for each in own_paragraphs(block.split("\n"))]
