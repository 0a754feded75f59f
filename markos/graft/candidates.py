"""Finding each site's candidates: the donors that grammar allows there, and of those the few that score best."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from markos.corpus.arrays import Flags, Floats, SiteRows
from markos.graft.features import Pairs
from markos.graft.phrases import Phrases
from markos.graft.scorer import Scorer
from markos.language.site import BINDING, NEGATION, SiteKind

_BLOCK = 320  # donors compared at a time, which keeps the work linear in the text
_MOST_A_SITE, _FEWEST_A_SITE, _MOST_IN_ALL = 10, 4, 4_000_000


class Candidates(NamedTuple):
    site: SiteRows
    donor: SiteRows
    score: Floats  # less the part that the site has with any donor


def is_forbidden(pairs: Pairs) -> Flags:
    """The rules, beyond having the same key. No score outweighs them."""
    breaks_grammar = (pairs.unmet_needs & (BINDING | NEGATION)) != 0
    changes_nothing = pairs.have_same(pairs.phrases.wording) | pairs.have_same(pairs.phrases.sentence)
    return np.asarray(breaks_grammar | changes_nothing)


def suits_any_site(phrases: Phrases, donors: SiteRows) -> Flags:
    """Whether each has no negation, and no *herself* that points back at a subject."""
    return np.asarray((phrases.needs[donors] & (BINDING | NEGATION)) == 0)


def find_candidates(phrases: Phrases, scorer: Scorer, sites: SiteRows, donors: SiteRows) -> Candidates:
    wanted = int(np.clip(_MOST_IN_ALL // max(len(sites), 1), _FEWEST_A_SITE, _MOST_A_SITE))
    as_donor = scorer.as_donor(phrases)
    random = np.random.default_rng(0)
    found = [Candidates(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    # The products are small, so threads would only wait on each other.
    with _thread_pools().limit(limits=1, user_api="blas"):
        for pairs, share in _blocks(phrases, sites, phrases.distinct(donors, phrases.anchor)):
            scores = scorer.together(pairs, SiteKind(phrases.kind[pairs.sites[0]])) + pairs.of_donor(as_donor)
            scores[is_forbidden(pairs)] = -np.inf
            row, column = np.nonzero(_best(pairs, scores, max(round(wanted * share), 1), random))
            found.append(Candidates(pairs.sites[row], pairs.donors[column], scores[row, column]))
    return Candidates(*map(np.concatenate, zip(*found, strict=True)))


_thread_pools = cache(ThreadpoolController)


def _best(pairs: Pairs, scores: Floats, count: int, random: np.random.Generator) -> Flags:
    count = min(count, len(pairs.donors))
    # Noise spreads the choice over the whole text, where many donors are about as good.
    ranks = scores + random.random(scores.shape, np.float32)
    chosen = np.zeros(scores.shape, bool)
    np.put_along_axis(chosen, np.argpartition(-ranks, count - 1, axis=1)[:, :count], True, axis=1)
    # A phrase that nothing chose goes where it fits best, so that the text's rarer words can still appear.
    unchosen = np.flatnonzero(~chosen.any(axis=0) & (pairs.phrases.rare_words(pairs.donors) > 0))
    chosen[scores[:, unchosen].argmax(axis=0), unchosen] = True
    return chosen & np.isfinite(scores)


def _blocks(phrases: Phrases, sites: SiteRows, donors: SiteRows) -> Iterator[tuple[Pairs, float]]:
    """Sites and donors that share a key, with the share of each site's candidates that the block should give."""
    sites, donors = (each[np.argsort(phrases.key[each], kind="stable")].astype(np.int32) for each in (sites, donors))
    keys, starts, counts = np.unique(phrases.key[sites], return_index=True, return_counts=True)
    lows, highs = np.searchsorted(phrases.key[donors], keys), np.searchsorted(phrases.key[donors], keys, "right")
    for start, count, low, high in zip(starts, counts, lows, highs, strict=True):
        rows, columns = sites[start : start + count], donors[low:high]
        if low == high or (len(rows) == len(columns) == 1 and rows[0] == columns[0]):
            continue
        if len(columns) <= _BLOCK or len(rows) * len(columns) <= _BLOCK**2:
            yield Pairs(phrases, rows, columns), 1
        else:
            yield from _parts(phrases, rows, columns)


def _parts(phrases: Phrases, sites: SiteRows, donors: SiteRows) -> Iterator[tuple[Pairs, float]]:
    """A large class is met in parts, sorted in turn by each thing that makes a donor likely to score well."""
    orders = (phrases.head, phrases.anchor, phrases.first_token)
    count = -(-len(donors) // _BLOCK)
    for order in orders:
        sites, donors = (each[np.argsort(order[each], kind="stable")] for each in (sites, donors))
        for rows, columns in zip(np.array_split(sites, count), np.array_split(donors, count), strict=True):
            if len(rows):
                yield Pairs(phrases, rows, columns), 1 / len(orders)
