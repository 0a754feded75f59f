"""Array helpers."""

import numpy as np

from markos.corpus.corpus import Column


def ranges(starts: Column, stops: Column) -> tuple[Column, Column]:
    """Every number in each range, and before them which range each is from."""
    counts = np.maximum(stops - starts, 0)
    which = np.arange(len(counts), dtype=np.int32).repeat(counts)
    return which, np.arange(len(which), dtype=np.int32) + (starts - counts.cumsum() + counts).astype(np.int32)[which]
