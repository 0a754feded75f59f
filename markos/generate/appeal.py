"""The critic's three marks as one, for a reader who wants so much surprise."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markos.corpus.arrays import Floats

# Weights at --surprise 0 and 1. Sense and grammar count by their logarithms, so that a likely failure is never picked.
# Being striking counts by its chance itself, so that a rare gem is.
_FOR_SENSE, _FOR_STRIKING, _FOR_GRAMMAR = (5.0, 2.0), (0.0, 7.0), (1.5, 2.5)
_STRIKING_POWER = 2.0  # of --surprise


def appeal(texts: Sequence[str], surprise: float, quick: bool = False) -> Floats:
    """How much such a reader would like each English sentence: at most 0, and 1 is a clear difference."""
    import numpy as np

    if quick:
        from markos.critic.quick import quick_marks as marks
    else:
        from markos.critic.network import marks

    sense, striking, grammatical = marks(texts).astype(float).T
    for_sense, for_grammar = (np.interp(surprise, (0, 1), weights) for weights in (_FOR_SENSE, _FOR_GRAMMAR))
    for_striking = np.interp(surprise**_STRIKING_POWER, (0, 1), _FOR_STRIKING)
    return np.asarray(for_sense * np.log(sense) + for_grammar * np.log(grammatical) - for_striking * (1 - striking))
