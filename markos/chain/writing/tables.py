"""What generation works out from a chain, kept from one request to the next."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from markos.caching import latest
from markos.chain.arrays import Flags, Floats
from markos.chain.counting.contents import ChainContents
from markos.chain.reading.corpus import longest_sentence
from markos.chain.reading.vocabulary import END
from markos.chain.writing.lookahead import Lengths, shortest_endings
from markos.chain.writing.moves import Moves
from markos.chain.writing.novelty import Novelty
from markos.chain.writing.spelling import least_width
from markos.chain.writing.walking import Walker
from markos.chain.writing.withholding import Withholding
from markos.text.withheld.guard import Guard
from markos.text.words import fold

if TYPE_CHECKING:
    from markos.generate.request import Request

_LONG_SENTENCE = 1000  # items


class ChainTables:
    def __init__(self, contents: ChainContents, guard: Guard, avoiding: Request | None = None) -> None:
        self.contents = contents
        self.withholding = withholding = Withholding.of(contents, guard)
        is_withheld, alone = withholding.kinds > 0, contents.counts.levels[1]
        # By item. A walk may pass through a loose mention or link, which then isn't written.
        self.is_silent = is_withheld[alone] & withholding.is_loose[alone]
        self.silent = frozenset(np.flatnonzero(self.is_silent).tolist())
        self.suspects = frozenset(np.flatnonzero(withholding.is_suspect).tolist())
        is_passable = withholding.is_loose & self.is_silent[contents.counts.items]
        is_barred = is_withheld & ~is_passable
        if avoiding:
            is_barred |= _avoided_items(contents, avoiding)[contents.counts.items]
        self.moves, self.novelty = Moves(contents, is_barred), Novelty(contents, self.silent)
        self.longest = max(_LONG_SENTENCE, 2 * longest_sentence(contents.source))  # where a walk is cut off
        usual = contents.vocabulary.forms
        self.forms = [usual.get(name, name) for name in map(str, contents.vocabulary.kept)]
        self.width = least_width if contents.settings.level == "word" else len
        # These are large, so only the latest of each is kept.
        self.lengths = latest(1, self._lengths)
        self.shortest = latest(1, self._shortest)

    @cached_property
    def walker(self) -> Walker:
        return Walker(self.moves)

    @cached_property
    def widths(self) -> Floats:
        return np.where(self.is_silent, 0.0, [self.width(form) for form in self.forms])

    def _lengths(self, words_only: bool, least: int, most: int) -> Lengths:
        vocabulary = self.contents.vocabulary
        counted = vocabulary.words if words_only else np.arange(vocabulary.size) > END
        return Lengths(self.moves, counted & ~self.is_silent, least, most)

    def _shortest(self, most: int) -> Floats:
        return shortest_endings(self.moves, self.widths, most)


def _avoided_items(contents: ChainContents, avoiding: Request) -> Flags:
    """Phrases, and the words of a chain of characters, are left to the last check."""
    names = list(map(str, contents.vocabulary.items))
    if contents.settings.level != "word":
        avoiding = avoiding.only(["--avoid-letters"])
    elif avoiding.avoid:
        avoiding.avoid.review(names, lambda: " ".join(map(names.__getitem__, contents.source.tolist())))
    return np.array([at > END and avoiding.avoids(fold(name)) for at, name in enumerate(names)])
