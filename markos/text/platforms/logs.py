"""What the text logs of chats have in common."""

import re
from collections.abc import Iterator

_PAGE_CHARACTERS = 1_000_000


def pages(text: str, opening: re.Pattern[str]) -> Iterator[str]:
    """A long log in parts, so that it is never copied whole. Each has a line break at both ends.

    `opening` matches from the line break before an entry, and no entry is cut in two.
    """
    start = 0
    while start < len(text):
        following = opening.search(text, start + _PAGE_CHARACTERS)
        end = following.start() if following else len(text)
        yield f"\n{text[start:end]}\n"
        start = end
