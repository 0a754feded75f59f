"""How often each source sentence serves as the pattern of a new one."""

import numpy as np

from markos.grammar.corpus import Column
from markos.grammar.placement import Placed

_FOR_COST, _FOR_EXCERPT = 0.5, 0.6  # in a pattern's log weight
# The share of its words that a sentence should change, by the text's size. A short text has fewer good twins.
_SIZES, _CHANGE = (10_000, 40_000), (0.395, 0.44)
_HALF = 0.55  # changing more than this only copies a different sentence
_MEAN_LENGTH, _LONG = 15, 26  # words
_SHRINKAGE = 1.15  # a sentence comes out shorter than its pattern, as short twins pass the copy limit more often
_LARGEST_SHARE = 0.012
_ROUNDS = 40


def shares_of(weights: Column) -> Column:
    return weights / (weights.sum() or 1)


def pattern_shares(
    allowed: Column, placed: Placed, lengths: Column, is_excerpt: Column, size: int, loose: float
) -> Column:
    """Prefer the patterns whose grafts cost least.

    Alone, that would give short sentences with one word changed. So the longer patterns, and those that change more,
    are favoured just enough to bring the means up to what is wanted.
    """
    weights = allowed * np.exp(np.maximum(_FOR_EXCERPT * is_excerpt - _FOR_COST * placed.cost, -9) * (1 - loose))
    changed, fullness = np.minimum(placed.changed, _HALF), np.minimum(lengths / _LONG, 1)
    wanted_change = np.interp(size, _SIZES, _CHANGE)
    wanted_length = min(_SHRINKAGE * shares_of(allowed) @ lengths, _MEAN_LENGTH)
    largest = max(_LARGEST_SHARE, 4 / max(int(np.count_nonzero(allowed)), 1))
    for _ in range(_ROUNDS):
        shares = shares_of(np.minimum(shares_of(weights), largest))
        copies_too_much, is_too_short = shares @ changed < wanted_change, shares @ lengths < wanted_length
        if not (copies_too_much or is_too_short):
            break
        weights = weights * np.exp(0.5 * changed * copies_too_much) * fullness ** (0.2 * is_too_short)
    return shares
