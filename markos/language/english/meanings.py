"""Small word vectors, which tell a *garden* is more like a *park* than like a *grudge*. See meanings.md."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

VECTORS = Path(__file__).with_name("meanings.npz")
SCALE = 127
UNKNOWN = 0
_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e")]
_ENDINGS += [("ly", ""), ("ness", ""), ("ful", ""), ("ment", ""), ("our", "or"), ("er", ""), ("er", "e")]


@cache
def _rows() -> dict[str, int]:
    with np.load(VECTORS) as saved:
        return {word: row for row, word in enumerate(saved["words"].tobytes().decode().split(), 1)}


@cache
def vectors() -> NDArray[np.float32]:
    """A unit vector for each `meaning`, and zeros for UNKNOWN."""
    with np.load(VECTORS) as saved:
        return np.pad(saved["vectors"], [(1, 0), (0, 0)]).astype(np.float32) / np.float32(SCALE)


def meaning(word: str) -> int:
    """The row of a lower-case word in `vectors`, or else of its stem."""
    rows = _rows()
    if word in rows:
        return rows[word]
    stems = (word.removesuffix(ending) + rest for ending, rest in _ENDINGS if word.endswith(ending))
    return next((rows[stem] for stem in stems if stem in rows), UNKNOWN)


def is_known(word: str) -> bool:
    """Whether a word has a row of its own."""
    return word in _rows()


def likeness(word: str, others: Iterable[str]) -> float:
    """A word's mean cosine with some others."""
    return float((vectors()[sorted(map(meaning, others))] @ vectors()[meaning(word)]).mean())


def topic_of(rows: list[int]) -> NDArray[np.float32]:
    """The direction of some meanings together, or zeros if none is known."""
    total: NDArray[np.float32] = vectors()[rows].sum(axis=0)
    return total / np.float32(max(float(total @ total) ** 0.5, 1e-6))
