"""How often each pattern is used: as evenly as is possible with sentences that are sound, new and long enough."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats, shares_of
from markos.graft.placement import Placed

# What the mean sentence should be. A short text has fewer good donors, so it is asked to change less.
_SIZES, _CHANGE = (10_000, 25_000), (0.43, 0.47)  # the text's words, and the share of a sentence's that change
_LENGTH, _OVER_AUTHOR = 13.0, 1.5  # in words
_MOST_CHANGE = 0.55  # changing more than this only copies a different sentence
_LONG = 14  # words: no sentence is favoured for being longer than this

# No pattern is used more than this many times its even share. Where no critic picks, the best have to be used more.
_MOST_OF_EVEN, _MOST_UNPICKED = 1.6, 7.0
_WAYS = 12  # in which a pattern should be able to come out, or a bot would soon repeat it
_VERY_LONG, _FADING = 20, 4  # words: past the first, a pattern's even share falls off
_FOR_ALL = 0.02  # shared among all, so that none is out of reach
_LOWEST_SCORE = -25
_ROUNDS, _STEP_FOR_CHANGE, _STEP_FOR_LENGTH = 80, 0.5, 0.2


class Author(NamedTuple):
    size: int  # of the text, in words
    length: float  # of the mean sentence
    has_critic: bool


def pattern_shares(allowed: Floats, score: Floats, placed: Placed, author: Author) -> Floats:
    """Prefer the patterns that score best with their grafts, up to a cap.

    Alone, that would give short sentences with a word changed. So the weights lean the other way, just enough to bring
    each mean to what is wanted.
    """
    lengths, changed = np.maximum(placed.length, 1), np.minimum(placed.changed, _MOST_CHANGE)
    wanted_change, wanted_length = np.interp(author.size, _SIZES, _CHANGE), min(author.length + _OVER_AUTHOR, _LENGTH)
    is_ordinary = np.exp(-np.maximum(lengths - _VERY_LONG, 0) / _FADING)
    even = shares_of(allowed * is_ordinary * np.minimum(np.exp(placed.variety) / _WAYS, 1))
    largest = even * (_MOST_OF_EVEN if author.has_critic else _MOST_UNPICKED)
    weights = allowed * np.exp(np.maximum(score - score[allowed > 0].max(initial=_LOWEST_SCORE), _LOWEST_SCORE))
    for _ in range(_ROUNDS):
        shares = _capped(weights, largest)
        copies_too_much, is_too_short = shares @ changed < wanted_change, shares @ lengths < wanted_length
        if not (copies_too_much or is_too_short):
            break
        weights = weights * np.exp(_STEP_FOR_CHANGE * changed * copies_too_much)
        weights *= np.minimum(lengths / _LONG, 1) ** (_STEP_FOR_LENGTH * is_too_short)
    return (1 - _FOR_ALL) * shares + _FOR_ALL * shares_of(allowed)


def _capped(weights: Floats, largest: Floats) -> Floats:
    """Shares in proportion to the weights, except that none passes its cap while others have room."""
    used = np.flatnonzero(weights > 0)
    if not len(used):
        return weights
    # As the scale rises, patterns reach their caps in this order.
    order = used[np.argsort(largest[used] / weights[used])]
    capped = largest[order].cumsum() - largest[order]
    scales = (1 - capped) / weights[order][::-1].cumsum()[::-1]
    scale = scales[np.argmax(scales * weights[order] <= largest[order])]
    return (float(scale) * weights).clip(max=largest)
