"""How often each source sentence serves as the pattern of a new one."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Floats, shares_of
from markos.graft.placement import Placed

_FOR_COST, _FOR_WORD = 1.1, 0.3  # in a pattern's log weight
# By the text's size: the share of its words that a sentence should change, and its mean length. A short text has fewer
# good donors, so it is asked for less of each.
_SIZES, _CHANGE, _MEAN_LENGTH = (10_000, 25_000), (0.43, 0.495), (11.9, 12.3)
_HALF = 0.55  # changing more than this only copies a different sentence
_JOINING = 0.65  # of the author's share, as such sentences pass the copy limit more often than others
_LONG = 14  # words
_LARGEST_SHARE = 0.78  # of one pattern, falling with their number: 1% among 800
_EVEN = 0.02  # shared among all, so that none is out of reach
_WAYS = 12  # in which a pattern should be able to come out
_ROUNDS = 80


class Author(NamedTuple):
    size: int  # of the text, in words
    length: float  # of the mean sentence
    joining: float  # the share of sentences that join clauses


def _capped(weights: Floats, largest: Floats) -> Floats:
    shares = shares_of(weights)
    for _ in range(4):  # each cut raises the rest
        shares = shares_of(np.minimum(shares, largest))
    return shares


def pattern_shares(allowed: Floats, placed: Placed, joins: Flags, author: Author, loose: float) -> Floats:
    """Prefer the short patterns whose grafts cost least.

    Alone, that would give a word changed, or two stray clauses joined by *and*. So the weights lean the other way
    just enough to bring each mean to what is wanted.
    """
    lengths = np.maximum(placed.length, 1)
    cost = _FOR_COST * placed.cost + _FOR_WORD * lengths
    weights = allowed * np.exp(-np.minimum(cost, 25) * (1 - loose))
    changed, fullness = np.minimum(placed.changed, _HALF), np.minimum(lengths / _LONG, 1)
    wanted_change = np.interp(author.size, _SIZES, _CHANGE)
    wanted_length = min(author.length + 1.5, np.interp(author.size, _SIZES, _MEAN_LENGTH))
    count = max(int(np.count_nonzero(allowed)), 1)
    # A pattern with few ways to change gets less, or a bot would soon repeat itself.
    largest = max(_LARGEST_SHARE / count**0.65, 4 / count) * np.minimum(np.exp(placed.variety) / _WAYS, 1)
    for _ in range(_ROUNDS):
        shares = _capped(weights, largest)
        copies_too_much, is_too_short = shares @ changed < wanted_change, shares @ lengths < wanted_length
        joins_too_often = shares @ joins > _JOINING * author.joining
        if not (copies_too_much or is_too_short or joins_too_often):
            break
        weights = weights * np.exp(0.5 * changed * copies_too_much - 0.2 * joins * joins_too_often)
        weights *= fullness ** (0.2 * is_too_short)
    return (1 - _EVEN) * shares + _EVEN * shares_of(allowed)
