"""The copy limit: how much of its source a sentence may repeat."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from zlib import crc32

from markos.errors import BadRequest
from markos.text.words import Span

MaxCopy = int | Literal["off"] | None
SHORTEST_RUN, LONGEST_RUN = 4, 12
SHORTEST_WHOLE = 5  # by default, a source sentence of this many words is never part of a new one
ID_BYTES = 4
_PRIME = 2**31 - 19


def allowed_run(length: int, max_copy: int | None = None) -> int:
    """The most words in a row that a sentence of `length` words may share with its source."""
    return max_copy or min(LONGEST_RUN, max(SHORTEST_RUN, length // 2))


def check_max_copy(max_copy: object) -> None:
    if max_copy not in (None, "off") and (type(max_copy) is not int or max_copy < 1):
        raise BadRequest(f"--max-copy is a number of words, 1 or more, or 'off'; not {max_copy!r}.")


def pack(ids: Iterable[int]) -> bytes:
    """Word ids as the bytes that `CopyIndex` compares."""
    return array("i", ids).tobytes()


class CopyIndex(NamedTuple):
    """A source's running words, hashed by the few that start at each place. Reading it needs no NumPy."""

    running: memoryview  # of bytes: the packed ids of the source's `bare` words
    gram: int  # how many words are hashed
    buckets: Sequence[int]  # where each hash's places start
    places: Sequence[int]  # byte offsets into `running`
    sentences: Sequence[int]  # the sorted CRC-32 of each packed source sentence
    whole: Sequence[int]  # by word: the bytes of the shortest sentence that starts there and may not be quoted, or 0

    @classmethod
    def build(cls, running: bytes, sentences: Iterable[Span], max_copy: int | None = None) -> CopyIndex:
        """Index packed words, for `max_copy` and any looser limit. `sentences` count words, and may overlap."""
        import numpy as np

        gram = min(max_copy or SHORTEST_RUN, SHORTEST_RUN) + 1
        ids = np.frombuffer(running, np.uint32).astype(np.int64)
        count = max(len(ids) - gram + 1, 0)
        hashes = np.zeros(count, np.int64)
        for step in reversed(range(gram)):  # the gram as one little-endian number, modulo a prime
            hashes = ((hashes << 8 * ID_BYTES) + ids[step : step + count]) % _PRIME
        hashes %= count + 1
        buckets = np.concatenate([[0], np.bincount(hashes, minlength=count + 1).cumsum()]).astype(np.int32)
        places = (np.argsort(hashes, kind="stable") * ID_BYTES).astype(np.int32)
        checksums, whole = [], bytearray(len(ids))
        for start, stop in sentences:
            checksums.append(crc32(running[start * ID_BYTES : stop * ID_BYTES]))
            if SHORTEST_WHOLE <= stop - start <= LONGEST_RUN:  # a longer one is too long a run anyway
                whole[start] = min((stop - start) * ID_BYTES, whole[start] or 255)
        ordered = np.unique(np.array(checksums, np.uint32))
        return cls(memoryview(running), gram, buckets.data, places.data, ordered.data, memoryview(whole))

    def allows(self, packed: bytes, max_copy: MaxCopy = None) -> bool:
        """Whether a packed sentence is new: it is no source sentence, and has no run that is too long.

        Unless `max_copy` is given, a whole source sentence of five words or more is too long.
        """
        if max_copy == "off":
            return True
        running, gram, buckets, places, sentences, whole = self
        window = (allowed_run(len(packed) // ID_BYTES, max_copy) + 1) * ID_BYTES
        if len(packed) < window:
            checksum = crc32(packed)
            found = bisect_left(sentences, checksum)
            return found == len(sentences) or sentences[found] != checksum
        hashed, size = gram * ID_BYTES, len(buckets) - 1
        shortest = window if max_copy else SHORTEST_WHOLE * ID_BYTES
        for start in range(0, len(packed) - shortest + 1, ID_BYTES):
            bucket = int.from_bytes(packed[start : start + hashed], "little") % _PRIME % size
            for place in places[buckets[bucket] : buckets[bucket + 1]]:
                stop = place + (sentence if shortest <= (sentence := whole[place // ID_BYTES]) < window else window)
                if packed.startswith(running[place:stop], start) and stop <= len(running):
                    return False
        return True
