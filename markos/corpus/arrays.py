"""NumPy arrays, named by what their values count, and helpers for them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]

# Arrays of the positions in `markos.corpus.columns`, and of rows in the corpus's tables.
Tokens: TypeAlias = Integers
Points: TypeAlias = Integers
WordPlaces: TypeAlias = Integers
SentenceRows: TypeAlias = Integers
SiteRows: TypeAlias = Integers

TINY = 1e-300  # keeps a division or a logarithm finite


def starts_of(tokens: Tokens) -> Points:
    return 2 * tokens


def ends_before(tokens: Tokens) -> Points:
    """The end of the token before each."""
    return 2 * tokens - 1


def ranges(starts: Integers, stops: Integers) -> tuple[Integers, Integers]:
    """Every number in each range, and before them which range each is from."""
    counts = np.maximum(stops - starts, 0)
    which = np.arange(len(counts), dtype=np.int32).repeat(counts)
    return which, np.arange(len(which), dtype=np.int32) + (starts - counts.cumsum() + counts).astype(np.int32)[which]


def running_total(values: ArrayLike) -> Numbers:
    """The sum of those before each place, and then of all."""
    return np.concatenate([[0], np.cumsum(values)])


def sums_by(group: Integers, values: Numbers, groups: int = 0) -> Floats:
    return np.bincount(group, values, groups).astype(float, copy=False)


def shares_of(weights: Numbers) -> Floats:
    return np.asarray(weights / (weights.sum() or 1))


def shares_within(group: Integers, weights: Floats) -> Floats:
    return weights / np.maximum(sums_by(group, weights)[group], TINY)
