"""The few array types and operations that the chain is built from."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Key = TypeVar("Key", bound=Hashable)


def number(values: Iterable[Key], first: Sequence[Key] = ()) -> tuple[list[Key], Ints]:
    """The distinct values in order of appearance, after those in `first`; and each value's place among them."""
    ids: dict[Key, int] = defaultdict(count().__next__)
    numbered = np.fromiter(map(ids.__getitem__, chain(first, values)), np.int32)
    return list(ids), numbered[len(first) :]


def expand(ids: Ints, sizes: Ints, rows: Ints) -> Ints:
    """Replace each id with its row. `rows` holds them end to end, and `sizes` their lengths."""
    lengths = sizes[ids]
    shifts = sizes.cumsum(dtype=np.int32)[ids] - lengths.cumsum(dtype=np.int32)
    places = np.repeat(shifts, lengths)
    places += np.arange(len(places), dtype=np.int32)
    expanded: Ints = rows[places]
    return expanded


def sum_by(groups: Ints, values: Floats | Flags, size: int) -> Floats:
    """The sum of `values` in each of `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def ratio(above: Floats, below: Floats, otherwise: float = 0.0) -> Floats:
    """`above / below`, or `otherwise` where `below` isn't positive."""
    quotient: Floats = np.divide(above, below, out=np.full(len(above), otherwise), where=below > 0)
    return quotient


def tally(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys, sorted, and each key's place among them. `keys`, which are int64, are overwritten."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    # With its place packed into each key, a plain sort does the work of the far slower argsort.
    keys <<= bits
    keys |= np.arange(len(keys), dtype=np.int32)
    keys.sort()
    origins = (keys & (1 << bits) - 1).astype(np.int32)
    keys >>= bits
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    places = np.empty(len(keys), np.int32)
    places[origins] = is_new.cumsum(dtype=np.int32) - 1
    return keys[is_new], places
