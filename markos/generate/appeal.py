"""The critic's three marks as one, for a reader who wants so much surprise."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markos.corpus.arrays import Floats

# Weights for the logarithms of the critic's marks. Sense always counts, since it is also the best sign of grammar.
_FOR_SENSE, _FOR_SENSE_AT_MOST_SURPRISE, _FOR_STRIKING, _FOR_GRAMMAR = 5.0, 3.0, 1.5, 1.5
_STRIKING_POWER = 2.3  # of --surprise. Marks for striking vary so widely that a little weight goes far


def appeal(texts: Sequence[str], surprise: float, quick: bool = False) -> Floats:
    """How much a reader who wants this much surprise would like each English sentence. 1 is a clear difference."""
    import numpy as np

    if quick:
        from markos.critic.quick import quick_marks as marks
    else:
        from markos.critic.network import marks

    for_sense = _FOR_SENSE + surprise * (_FOR_SENSE_AT_MOST_SURPRISE - _FOR_SENSE)
    for_striking = surprise**_STRIKING_POWER * _FOR_STRIKING
    weights = np.array([for_sense, for_striking, _FOR_GRAMMAR])
    return np.asarray((np.log(marks(texts)) * weights).sum(axis=1)) if texts else np.zeros(0)
