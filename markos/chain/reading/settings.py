"""How a chain's text was read, which is how its queries must be read too."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Literal

import msgspec

from markos.chain.reading.tokens import MARKERS, split_text
from markos.chain.reading.vocabulary import Item
from markos.errors import BadRequest
from markos.text.characters import one_line

Level = Literal["word", "char", "item"]
Query = str | Sequence[Item]


class Settings(msgspec.Struct, frozen=True):
    level: Level
    lines: bool  # each line was a sentence, however it ended
    fold_case: bool

    def forms(self, query: Query) -> Sequence[Item]:
        """A query's items as they are written. Text is split as the source was; a list is taken as it is."""
        if not isinstance(query, str):
            return as_items(query)
        if self.level == "item":
            raise BadRequest("This chain was trained on sequences, not on text. Give a list of items, from Python.")
        text = one_line(f"|{query}|")[1:-1]  # cleaned as the source was, but a space at either end is a character too
        if self.fold_case:
            text = text.lower()
        return split_text(text) if self.level == "word" else list(text)

    def show(self, items: Iterable[Item]) -> str:
        """Items as a table or a message shows them."""
        return ("" if self.level == "char" else " ").join(map(str, items))


def as_items(sequence: object) -> list[Item]:
    """A caller's sequence as plain strings and numbers."""
    if not isinstance(sequence, Iterable):
        raise BadRequest(f"{sequence!r} isn't text or a sequence. Give a string, or a list of strings or numbers.")
    return [_as_item(item) for item in sequence]


def _as_item(item: object) -> Item:
    if isinstance(item, str):
        if item in MARKERS:
            raise BadRequest(f"{item!r} is the name of a marker, which the chain adds itself. Leave it out.")
        return str(item)
    if isinstance(item, Integral):
        return int(item)
    if isinstance(item, Real) and math.isfinite(item):
        return float(item)
    raise BadRequest(f"{item!r} can't be an item of a chain. Give strings or finite numbers.")
