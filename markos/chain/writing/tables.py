"""What generation works out from a chain, kept from one request to the next."""

from functools import cached_property

import numpy as np

from markos.caching import latest
from markos.chain.arrays import Floats
from markos.chain.counting.contents import ChainContents
from markos.chain.reading.corpus import longest_sentence
from markos.chain.reading.vocabulary import END
from markos.chain.writing.lookahead import Lengths, shortest_endings
from markos.chain.writing.moves import Moves
from markos.chain.writing.novelty import Novelty
from markos.chain.writing.spelling import least_width
from markos.chain.writing.walking import Walker

_LONG_SENTENCE = 1000  # items


class ChainTables:
    def __init__(self, contents: ChainContents) -> None:
        self.contents = contents
        self.moves, self.novelty = Moves(contents), Novelty(contents)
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
        return np.array([self.width(form) for form in self.forms], float)

    def _lengths(self, words_only: bool, least: int, most: int) -> Lengths:
        vocabulary = self.contents.vocabulary
        return Lengths(self.moves, vocabulary.words if words_only else np.arange(vocabulary.size) > END, least, most)

    def _shortest(self, most: int) -> Floats:
        return shortest_endings(self.moves, self.widths, most)
