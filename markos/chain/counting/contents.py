"""All that a trained chain is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from markos.chain.arrays import Ints
from markos.chain.counting.counts import Counts
from markos.chain.counting.smoothing import Smoothing
from markos.chain.reading.settings import Query, Settings
from markos.chain.reading.tokens import item_of
from markos.chain.reading.vocabulary import END, START, Item, Vocabulary


class ChainContents(NamedTuple):
    settings: Settings
    smoothing: Smoothing
    vocabulary: Vocabulary
    counts: Counts
    source: Ints  # the sentences themselves, as in `NumberedSentences`, which the copy limit needs

    def items(self, query: Query) -> Sequence[Item]:
        """A query's items as they are counted."""
        forms = self.settings.forms(query)
        if not isinstance(query, str):
            return forms
        names = map(item_of, map(str, forms)) if self.settings.level == "word" else forms
        return [self.vocabulary.respell(name) for name in names]

    def is_sound(self) -> bool:
        """Whether parts that came from a file fit together."""
        vocabulary, source = self.vocabulary, self.source
        markers = source[(source == START) | (source == END)]
        return bool(
            vocabulary.is_sound()
            and (self.settings.level == "item" or all(isinstance(item, str) for item in vocabulary.items))
            and self.counts.is_sound(vocabulary.size)
            and ((source >= START) & (source < len(vocabulary.items))).all()
            and len(markers) % 2 == 0
            and (markers.reshape(-1, 2) == [START, END]).all()
        )
