"""Echoes: runs of words that a new sentence shares with earlier ones."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush

from markos.generate.drawing import Draw
from markos.text.copy_limit import ID_BYTES, pack
from markos.text.words import bare, fold, words

NEVER = 0
_RUN, _SHORT_RUN = 5 * ID_BYTES, 3 * ID_BYTES
_UNKNOWN = -1


class Echoes:
    def __init__(self) -> None:
        self._last_said: dict[bytes, int] = {}  # by run: the number of the latest sentence that had it, from 1
        self._short_runs: set[bytes] = set()
        self._count = 0

    def add(self, packed: bytes) -> None:
        self._count += 1
        self._last_said.update(dict.fromkeys(_runs(packed), self._count))
        self._short_runs.update(_runs(packed, _SHORT_RUN))

    def add_texts(self, sentences: Iterable[str], vocabulary: Sequence[str]) -> None:
        """Oldest first. Words are numbered as `running_words` numbers them."""
        numbers = {word: number for number, word in enumerate(dict.fromkeys(map(bare, vocabulary)))}
        for sentence in sentences:
            self.add(pack(numbers.get(bare(fold(word)), _UNKNOWN) for word in words(sentence)))

    def latest(self, draw: Draw) -> int:
        """The number of the latest sentence that it echoes, or NEVER."""
        return max(filter(None, map(self._last_said.get, _runs(draw.packed))), default=NEVER)

    def short_runs(self, draw: Draw) -> int:
        """How many of its runs of three words were said before. Those make no echo, but many sound like one."""
        return len(self._short_runs.intersection(_runs(draw.packed, _SHORT_RUN)))

    def oldest_first(self, draws: Sequence[Draw]) -> Iterator[int]:
        """The places of the draws, in the order that repeats the least. Sentences may be added in between."""
        waiting = [(self.latest(draw), at) for at, draw in enumerate(draws)]
        heapify(waiting)
        while waiting:
            known, at = heappop(waiting)
            if (latest := self.latest(draws[at])) == known:
                yield at
            else:
                heappush(waiting, (latest, at))


def _runs(packed: bytes, size: int = _RUN) -> list[bytes]:
    return [packed[start : start + size] for start in range(0, len(packed) - size + 1, ID_BYTES)]
