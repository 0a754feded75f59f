"""A rough critic that is hundreds of times quicker than the network: a weight for each word and pair of words."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from markos.critic.scale import WEIGHTS, chance, plain

SLOTS = 1 << 18
UNITS = 4096  # of a saved weight, in one log-odds
_TOKEN = re.compile(rb"[a-z0-9\x80-\xff]+|\S")
_PAIRING = 0x9E3779B1  # odd, so that a pair's hash depends on its order
_LONGEST = 40


class Features(NamedTuple):
    """Slots of the table of weights, with a row for each token, and each sentence's rows side by side."""

    slots: NDArray[np.int64]  # (tokens, kinds of feature)
    starts: NDArray[np.int64]  # (sentences,)
    lengths: NDArray[np.int64]  # (sentences,)


def features(texts: Sequence[str]) -> Features:
    """For each token: itself, its pair with the last, its shape, and the length of its sentence."""
    sentences = [[b"", *_TOKEN.findall(plain(text).lower().encode())] for text in texts]
    lengths = np.fromiter(map(len, sentences), np.int64)
    tokens = list(chain.from_iterable(sentences))
    word = np.fromiter(map(crc32, tokens), np.int64, len(tokens)) % SLOTS
    sentence = np.repeat(np.arange(len(texts)), lengths)
    pair = (np.roll(word, -1) + word * _PAIRING) % SLOTS  # the empty token starts a sentence, and ends the one before
    is_repeat = np.ones(len(word), bool)
    is_repeat[np.unique(sentence * SLOTS + word, return_index=True)[1]] = False
    shape = 2 * np.fromiter(map(len, tokens), np.int64, len(tokens)).clip(max=12) + is_repeat
    slots = np.stack([word, pair, _LONGEST + 1 + shape, lengths.clip(max=_LONGEST)[sentence]], axis=1)
    return Features(slots, lengths.cumsum() - lengths, lengths)


def log_odds(weights: NDArray[np.int16], texts: Sequence[str]) -> NDArray[np.float32]:
    """The sum of a sentence's weights, (SLOTS, 3), over the square root of its length."""
    slots, starts, lengths = features(texts)
    sums = np.add.reduceat(weights.take(slots.ravel(), axis=0), starts * slots.shape[1], dtype=np.int64)
    return np.asarray(sums / (UNITS * np.sqrt(lengths)[:, None]), np.float32)


@cache
def _shipped() -> NDArray[np.int16]:
    return np.asarray(np.load(WEIGHTS / "quick.npy"))


def quick_marks(texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, 3): an estimate of `network.marks`."""
    return chance(log_odds(_shipped(), texts))
