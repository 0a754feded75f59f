"""Several chains as one."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from markos.chain.arrays import number
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import MISSING, Counts
from markos.chain.reading.settings import Settings
from markos.chain.reading.vocabulary import END, Vocabulary
from markos.errors import BadRequest
from markos.generate.shares import GREATEST_RATIO, checked_weights


def mix(parts: Sequence[ChainContents], weights: Sequence[float] | None) -> ChainContents:
    """Add up the counts, each scaled so that its chain's share of all the sentences is its weight."""
    shares = checked_weights(weights, len(parts), "chains")
    parts, shares = [part for part, share in zip(parts, shares, strict=True) if share], list(filter(None, shares))
    settings = common_settings(parts)
    kept, _ = number(chain.from_iterable(part.vocabulary.kept for part in parts))
    items, ids = number(chain.from_iterable(part.vocabulary.items for part in parts), first=kept)
    renumberings = np.split(ids, np.cumsum([len(part.vocabulary.items) for part in parts]))
    forms = {item: form for part in reversed(parts) for item, form in part.vocabulary.forms.items()}
    width = min(part.counts.order for part in parts) + 1
    scales = np.array([share / part.counts.counts[1 + END] for part, share in zip(parts, shares, strict=True)])
    scales = np.minimum(scales / scales.min(), GREATEST_RATIO)  # smoothing takes every count to be 1 or more
    rows, counts, sources = [], [], []
    for part, renumbering, scale in zip(parts, renumberings, scales, strict=False):
        grams, seen = part.counts.rows()
        rows.append(np.where(grams == MISSING, MISSING, renumbering[grams])[:, -width:])
        counts.append(seen * scale)
        sources.append(renumbering[part.source])
    mixed = Counts.of_rows(np.concatenate(rows), np.concatenate(counts), len(kept))
    return ChainContents(
        settings, parts[0].smoothing, Vocabulary(items, len(kept), forms), mixed, np.concatenate(sources)
    )


def common_settings(parts: Sequence[ChainContents]) -> Settings:
    """The settings of chains that are used together."""
    levels = sorted({part.settings.level for part in parts})
    if len(levels) > 1:
        raise BadRequest(f"These chains have different levels: {' and '.join(levels)}. Train them at the same --level.")
    settings = [part.settings for part in parts]
    return Settings(levels[0], any(each.lines for each in settings), all(each.fold_case for each in settings))
