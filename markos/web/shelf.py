"""The sentences that the page has been shown, kept so that they can be regrown."""

import secrets
from collections import OrderedDict

from markos.errors import MarkosError
from markos.generate.line import Line


class Forgotten(MarkosError):
    """The page asked for a sentence that is no longer kept."""


class Shelf:
    """Holds the most recently used lines, each under a key."""

    def __init__(self, capacity: int = 2000) -> None:
        self._capacity = capacity
        self._lines: OrderedDict[str, Line] = OrderedDict()

    def put(self, line: Line) -> str:
        # Random, so that a page left open over a restart never gets another's sentence.
        key = secrets.token_hex(8)
        self._lines[key] = line.detached()
        if len(self._lines) > self._capacity:
            self._lines.popitem(last=False)
        return key

    def get(self, key: str) -> Line:
        if key not in self._lines:
            raise Forgotten("That sentence is from an earlier model, or too long ago. Generate a new one.")
        self._lines.move_to_end(key)
        return self._lines[key]
