"""The weights of a mix, of tree models or of chains."""

import math
from collections.abc import Iterable
from numbers import Real

from markos.errors import BadRequest

GREATEST_RATIO = 1e9  # past it, the lighter model is lost in rounding


def checked_weights(weights: Iterable[float] | None, count: int, things: str) -> list[float]:
    """A weight for each of `count` `things`, scaled so that the greatest is 1. By default they are equal."""
    if not count:
        raise BadRequest(f"There is nothing to mix. Give one or more {things}.")
    given = [1.0] * count if weights is None else list(weights) if isinstance(weights, Iterable) else [weights]
    if len(given) != count:
        raise BadRequest(f"There are {len(given)} weights for {count} {things}. Give --weights one number for each.")
    if not all(isinstance(weight, Real) and 0 <= weight < math.inf for weight in given) or not any(given):
        raise BadRequest("--weights are numbers, none of them negative and not all zero, as in 70,30.")
    return [weight and max(weight / max(given), 1 / GREATEST_RATIO) for weight in given]
