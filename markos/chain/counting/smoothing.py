"""Counts to probabilities.

Equation and section numbers are those of Chen and Goodman, *An Empirical Study of Smoothing Techniques for
Language Modeling*, Harvard TR-10-98 (1998). Below, h is a context, h′ is h less its first item, c(h) is the
sum of c(hw) over w, and V counts what can come next: every item, the end and the unknown item.
"""

from __future__ import annotations

import math
from numbers import Real
from typing import Any, Literal, get_args

import msgspec
import numpy as np

from markos.chain.arrays import Floats, ratio, sum_by
from markos.chain.counting.counts import ROOT, Counts
from markos.chain.counting.estimate import Estimate
from markos.errors import BadRequest

Name = Literal["none", "add-k", "good-turing", "witten-bell", "kneser-ney"]
NAMES: tuple[Name, ...] = get_args(Name)
K = float | Literal["auto"]
_RELIABLE_ABOVE = 5  # Katz's k: larger counts aren't discounted
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)  # KenLM's, for a text too small to estimate them from
_SMALLEST, _LARGEST = 1e-100, 1e100  # so that sums and quotients stay within a float


class Smoothing(msgspec.Struct, frozen=True):
    name: Name = "kneser-ney"
    k: K = 1.0
    multiplier: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in NAMES:
            raise BadRequest(f"There is no smoothing called {self.name!r}. Use one of: {', '.join(NAMES)}.")
        if self.k != "auto" and not _is_positive(self.k):
            raise BadRequest(f"--k is a number above 0, or 'auto'; not {self.k!r}.")
        if not _is_positive(self.multiplier):
            raise BadRequest(f"--multiplier is a number above 0; not {self.multiplier!r}.")

    def but(self, name: str | None, k: K | None = None, multiplier: float | None = None) -> Smoothing:
        """This smoothing with whatever is given changed. A `k` or a multiplier implies add-k."""
        numbers = {key: value for key, value in [("k", k), ("multiplier", multiplier)] if value is not None}
        if numbers and name not in (None, "add-k"):
            raise BadRequest(f"--k and --multiplier belong to add-k, not to {name}. Drop them, or use add-k.")
        changes: dict[str, Any] = {
            key: float(each) if isinstance(each, Real) else each for key, each in numbers.items()
        }
        changes["name"] = "add-k" if numbers else name or self.name
        return Smoothing(**msgspec.structs.asdict(self) | changes)

    def estimate(self, counts: Counts) -> Estimate:
        match self.name:
            case "none":
                return _add_k(counts, 0.0)
            case "add-k":
                return _add_k(counts, (_auto_k(counts) if self.k == "auto" else self.k) / self.multiplier)
            case "good-turing":
                return _good_turing(counts)
            case "witten-bell":
                return _witten_bell(counts)
            case "kneser-ney":
                return _kneser_ney(counts)


def _is_positive(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value) and _SMALLEST <= value <= _LARGEST


def _add_k(counts: Counts, k: float) -> Estimate:
    """P(w|h) = (c(hw) + k) / (c(h) + kV), section 2.1. To multiply the counts by m is to divide k by m."""
    added = k * (counts.size - 1)
    totals = counts.sum_children(counts.counts) + added
    seen = ratio(counts.counts + k, totals[counts.parents])
    return Estimate(counts, seen, ratio(np.full(len(totals), added), totals), backs_off=False, unseen=float(k > 0))


def _auto_k(counts: Counts) -> float:
    """1/L, where L is the number of distinct n-grams seen 1 to 9 times."""
    return 1 / max(int((counts.counts[counts.complete] < 10).sum()), 1)


def _witten_bell(counts: Counts) -> Estimate:
    """P(w|h) = (c(hw) + N₁₊(h•) P(w|h′)) / (c(h) + N₁₊(h•)), section 2.5, where N₁₊(h•) items follow h."""
    kinds = counts.sum_children(counts.counts > 0)
    return _interpolated(counts, counts.counts, kinds)


def _kneser_ney(counts: Counts) -> Estimate:
    """P(w|h) = (a(hw) − D(a(hw))) / a(h) + γ(h) P(w|h′), section 3, where γ(h) is the share that D took.

    a is the count of a complete n-gram. For a shorter one, it is the number of distinct items that precede it.
    """
    preceded_by = np.bincount(counts.suffixes, minlength=len(counts))
    preceded_by[ROOT] = 0
    adjusted = np.where(counts.complete, counts.counts, preceded_by)
    discounts = np.zeros(len(counts))
    for level in counts.levels[1:]:
        classes = np.minimum(adjusted[level], 5).astype(np.intp)
        discounts[level] = np.take(_discounts(np.bincount(classes, minlength=5).tolist()), classes, mode="clip")
    return _interpolated(counts, adjusted - discounts, counts.sum_children(discounts))


def _discounts(n: list[int]) -> tuple[float, ...]:
    """D(r) = r − (r + 1) Y n[r+1] / n[r] for r = 1, 2, 3+, with Y = n[1] / (n[1] + 2 n[2]); equation 26."""
    if not all(n[1:5]):
        return _FALLBACK_DISCOUNTS
    y = n[1] / (n[1] + 2 * n[2])
    discounts = [r - (r + 1) * y * n[r + 1] / n[r] for r in (1, 2, 3)]
    return (0.0, *discounts) if min(discounts) > 0 else _FALLBACK_DISCOUNTS


def _interpolated(counts: Counts, kept: Floats, spared: Floats) -> Estimate:
    """P(w|h) = (kept(hw) + spared(h) P(w|h′)) / (kept(h) + spared(h)), which ends in the uniform 1/V."""
    totals = counts.sum_children(kept) + spared
    seen, rest = ratio(kept, totals[counts.parents]), ratio(spared, totals, 1.0)
    seen[ROOT] = 1 / (counts.size - 1)
    for level in counts.levels[1:]:
        seen[level] += rest[counts.parents[level]] * seen[counts.suffixes[level]]
    return Estimate(counts, seen, rest)


def _good_turing(counts: Counts) -> Estimate:
    """Katz's back-off, section 2.4: P(w|h) = d(c(hw)) c(hw) / c(h) if hw was seen, and α(h) P(w|h′) if not."""
    raw, parents = counts.counts, counts.parents
    kept = raw.copy()
    for level in counts.levels[1:]:
        classes = np.minimum(raw[level], _RELIABLE_ABOVE + 2).astype(np.intp)
        n = np.bincount(classes, minlength=_RELIABLE_ABOVE + 2).tolist()
        kept[level] *= np.take(_katz_ratios(n), classes, mode="clip")
    # Where everything was seen, nothing needs a share. Where nothing was discounted, one more count provides it.
    full = counts.sum_children(raw > 0) == counts.size - 1
    spared = counts.sum_children(raw - kept)
    spared = np.where(full, 0.0, np.where(spared > 0, spared, 1.0))
    totals = counts.sum_children(kept) + spared
    seen, rest = kept / totals[parents], np.ones(counts.contexts)
    seen[ROOT] = 1 / (counts.size - 1)
    for above, level in zip(counts.levels, counts.levels[1:], strict=False):
        lower = np.where(raw[level] > 0, seen[counts.suffixes[level]], 0.0)
        covered = sum_by(parents[level] - above.start, lower, above.stop - above.start)
        rest[above] = np.where(full[above], 1.0, ratio(spared[above] / totals[above], 1 - covered, 1.0))
        unseen = level.start + np.flatnonzero(raw[level] == 0)
        seen[unseen] = rest[ROOT] * seen[ROOT]
    return Estimate(counts, seen, rest)


def _katz_ratios(n: list[int]) -> list[float]:
    """d(r) = (r*/r − A) / (1 − A) for r up to k, where r* = (r + 1) n[r+1] / n[r] and A = (k + 1) n[k+1] / n[1].

    In a small text some d(r) falls outside (0, 1]. Then k is lowered; and failing that, singletons are halved.
    """
    for k in range(_RELIABLE_ABOVE, 1, -1):
        if all(n[1 : k + 1]) and (common := (k + 1) * n[k + 1] / n[1]) < 1:
            ratios = [((r + 1) * n[r + 1] / (r * n[r]) - common) / (1 - common) for r in range(1, k + 1)]
            if all(0 < each <= 1 for each in ratios):
                return [1.0, *ratios, 1.0]
    return [1.0, 0.5, 1.0]
