"""Whether a sentence is new, or too much like the source."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from markos.chain.arrays import Ints, number
from markos.chain.counting.contents import ChainContents
from markos.chain.reading.tokens import MARKERS, STOPS
from markos.chain.reading.vocabulary import END, START, Item
from markos.text.copy_limit import ID_BYTES, SHORTEST_RUN, CopyIndex, pack
from markos.text.words import bare


class Novelty:
    """A chain's source, indexed when first needed."""

    def __init__(self, contents: ChainContents, silent: Collection[int]) -> None:
        """`silent` items are never written, so a sentence is a copy with or without them."""
        self._silent = silent
        self._source, self._items = contents.source, contents.vocabulary.items
        self._indexes: dict[int, CopyIndex] = {}

    @cached_property
    def _bare(self) -> tuple[dict[str, int], Ints]:
        """An id for each bare word, and that id for each item. It is 0 for markers and punctuation."""
        words = [bare(str(item)) for item in self._items[len(MARKERS) :]]
        distinct, ids = number([""] * len(MARKERS) + words)
        ids[list(self._silent)] = 0
        return {word: place for place, word in enumerate(distinct)}, ids

    @cached_property
    def packed(self) -> list[bytes]:
        """Each item as the copy limit sees it."""
        return [pack([word]) if word else b"" for word in self._bare[1].tolist()]

    def pack_forms(self, forms: Iterable[Item]) -> bytes:
        """The same for words that the chain may not know."""
        ids = self._bare[0]
        return pack(ids.get(word, len(ids)) for form in forms if (word := bare(str(form))))

    def index(self, max_copy: int | None) -> CopyIndex:
        run = min(max_copy or SHORTEST_RUN, SHORTEST_RUN)  # one index serves every looser limit
        if run not in self._indexes:
            words = self._bare[1][self._source]
            running = words[words > 0].tobytes()
            before, is_end = (words > 0).cumsum(), self._source == END
            is_stop = np.array([item in STOPS for item in map(str, self._items)])[self._source]
            # A line, or a sentence with speech in it, may hold several sentences.
            spans = {span for ends in (is_end, is_end | is_stop) for span in pairwise([0, *before[ends].tolist()])}
            self._indexes[run] = CopyIndex.build(running, spans, run)
        return self._indexes[run]

    @cached_property
    def _sentences(self) -> set[bytes]:
        packed = self._source.tobytes()
        starts, stops = (np.flatnonzero(self._source == marker) * ID_BYTES for marker in (START, END))
        return {packed[start + ID_BYTES : stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)}

    def is_source_sentence(self, ids: Sequence[int]) -> bool:
        return pack(ids) in self._sentences
