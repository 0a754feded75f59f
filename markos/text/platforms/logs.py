"""What the text logs of chats have in common."""

import re
from collections.abc import Iterator

_PAGE_CHARACTERS = 1_000_000
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m|\x03[0-9]{0,2}(?:,[0-9]{1,2})?")  # of a terminal, and of IRC
_LINE_END = re.compile(r"(?<![ \t])[ \t]++\n")


def pages(text: str, opening: re.Pattern[str]) -> Iterator[str]:
    """A long log in parts, so that it is never copied whole.

    `opening` matches from the line break before an entry, and no entry is cut in two.
    """
    start = 0
    while start < len(text):
        following = opening.search(text, start + _PAGE_CHARACTERS)
        end = following.start() if following else len(text)
        yield page(text[start:end])
        start = end


def page(text: str) -> str:
    """Lines as the patterns expect them. Marks of writing direction stay, since they tell notices from messages."""
    text = f"\n{text}\n".replace("\xa0", " ")
    if "\x1b" in text or "\x03" in text:
        text = _COLOUR_CODE.sub("", text)
    return _LINE_END.sub("\n", text) if " \n" in text or "\t\n" in text else text
