"""What a text has used so far, and how lately, in a form that can be checked against many sentences at once."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from markos.corpus.arrays import Floats, Integers
from markos.text.copy_limit import ID_BYTES

PHRASES = 24  # of a sentence, that are kept
_SLOTS = 1 << 21  # words and phrases are told apart by a hash below this; 0 is for none
_PHRASE = 4  # words
_MIXING = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F])
_WORN, _WEARS_OFF = 1.6, 12  # a word that was just used, and in how many sentences that falls by e
_FOR_PHRASE, _FOR_RECENT, _RESTS = 0.4, 4.0, 150  # each use of a phrase; one in so many sentences
_FORGOTTEN = 5000  # sentences, after which each count is halved


@lru_cache(1 << 15)
def word_slot(word: str) -> int:
    return 1 + crc32(word.removesuffix("s").encode(errors="replace")) % (_SLOTS - 1)


def phrase_slots(packed: Sequence[bytes]) -> Integers:
    """(sentences, PHRASES): a slot for each run of words."""
    width = PHRASES + _PHRASE - 1
    padded = b"".join(each[: width * ID_BYTES].ljust(width * ID_BYTES, b"\xff") for each in packed)
    runs = np.lib.stride_tricks.sliding_window_view(np.frombuffer(padded, np.int32).reshape(-1, width), _PHRASE, axis=1)
    return np.where(runs[..., -1] < 0, 0, 1 + runs @ _MIXING % (_SLOTS - 1)).astype(np.int32)


def earlier_uses(phrases: Integers) -> Integers:
    """By sentence: the most times that any of its phrases has come before it."""
    flat = phrases.ravel()
    order = np.argsort(flat, kind="stable")
    earlier = np.empty(len(flat), np.int64)
    earlier[order] = np.arange(len(flat)) - np.searchsorted(flat[order], flat[order])
    return np.asarray(np.where(phrases > 0, earlier.reshape(phrases.shape), 0).max(axis=1))


class Wear:
    def __init__(self) -> None:
        self._now = 0
        self._used_at, self._uses = np.full(_SLOTS, -1e6, np.float32), np.zeros(_SLOTS, np.float32)

    def note(self, words: Integers, phrases: Integers) -> None:
        self._now += 1
        self._used_at[words[words > 0]] = self._used_at[phrases[phrases > 0]] = self._now
        self._uses[phrases[phrases > 0]] += 1
        if self._now % _FORGOTTEN == 0:
            self._uses /= 2

    def of_words(self, words: Integers) -> Floats:
        ages = np.minimum(self._now - self._used_at[words], 20 * _WEARS_OFF)
        return np.asarray(_WORN * np.exp(-ages / _WEARS_OFF).sum(axis=1))

    def of_phrases(self, phrases: Integers) -> Floats:
        """By the most worn stretch, so that a long phrase that was used twice costs far more than *I am sure you*."""
        uses = self._uses[phrases]
        longer = np.minimum(uses[:, :-2], uses[:, 2:]).max(axis=1)
        return np.asarray(_FOR_PHRASE * uses.max(axis=1) + 2 * longer**2 + self.of_echoes(phrases))

    def of_echoes(self, phrases: Integers) -> Floats:
        return np.asarray(_FOR_RECENT * (self._used_at[phrases].max(axis=1) > self._now - _RESTS))
