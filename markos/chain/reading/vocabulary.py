"""The items that a chain knows, and their ids."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from markos.chain.arrays import Flags, Ints
from markos.chain.reading.tokens import MARKERS, is_word

Item = str | int | float
UNKNOWN, START, END = range(len(MARKERS))


@dataclass(frozen=True)
class Vocabulary:
    items: list[Item]  # the markers, the kept items from the commonest down, then those that `--vocab` cut
    size: int  # how many are markers or kept
    forms: dict[str, str]  # an item's usual form, where that isn't its name

    @cached_property
    def kept(self) -> list[Item]:
        return self.items[: self.size]

    @cached_property
    def ids(self) -> dict[Item, int]:
        """The id of each kept item but the markers."""
        return dict(zip(self.kept[len(MARKERS) :], range(len(MARKERS), self.size), strict=True))

    @cached_property
    def words(self) -> Flags:
        """Which kept items are words of text: no marker or punctuation."""
        flags = np.array([is_word(item) for item in self.kept])
        flags[: len(MARKERS)] = False
        return flags

    def encode(self, items: Iterable[Item]) -> list[int]:
        return [self.ids.get(item, UNKNOWN) for item in items]

    def respell(self, item: Item) -> Item:
        """An item with the source's style of apostrophe: people type *don't* where books print *don’t*."""
        if item in self.ids or not isinstance(item, str):
            return item
        return next((each for each in (item.replace("'", "’"), item.replace("’", "'")) if each in self.ids), item)

    def cut(self, ids: Ints) -> Ints:
        """`ids`, with each item that isn't kept made unknown."""
        return ids if self.size == len(self.items) else np.where(ids < self.size, ids, UNKNOWN)

    def is_sound(self) -> bool:
        items = self.items
        return tuple(items[: len(MARKERS)]) == MARKERS and len(MARKERS) < self.size <= len(items) == len(set(items))
