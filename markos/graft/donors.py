"""The rules that fill each site with one of its candidates, and what a graft there is then worth."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import TINY, Flags, Floats, Integers, Numbers, SiteRows, shares_within, sums_by
from markos.graft.candidates import Candidates, find_candidates, suits_any_site
from markos.graft.grafting import Grafting
from markos.graft.phrases import Phrases
from markos.graft.placement import Policy, Slots, Spans
from markos.grammar.rules import NOTHING
from markos.language.site import SiteKind
from markos.text.copy_limit import LONGEST_RUN

_SHARPNESS = 1.2  # how strongly a better score is preferred
_SPREADING_ROUNDS = 3  # holding one donor back raises the demand for the next
_FOR_SHARED_WORD = 0.5  # at either end of site and donor, since it lengthens the copied run beside them
_USUAL_WEIGHT = 3.0  # of all its candidates: a site with several good ones is a little better than a site with one
_LOOSE_COST, _LOOSE_WORD_COST = 1.0, 3.0  # of a donor that only has the key
_MOST_LOOSE = 0.999
_FEWEST_NEW_WORDS = 0.3
_LONG_SENTENCE = 2 * LONGEST_RUN  # words, past which the copy limit allows no more
_OTHER_WORDS = 3  # that a sentence has at least, beside a donor
_INSIDE_DONOR = Policy(gain_for_change=6.0, may_only_omit=True, rarest=0.03)
# What is expected of a loose donor.
_LOOSE_WORDS, _LOOSE_VARIETY = 0.5, 1.0


class _Options(NamedTuple):
    """By candidate. Counts of words are expected ones, since a long donor takes grafts of its own."""

    site: SiteRows
    donor: SiteRows
    weight: Floats
    new_words: Numbers  # that differ from the site's
    donor_run: Numbers  # words of the donor's sentence, with the neighbours that the two sentences share
    length: Numbers


def fill_sites(grafting: Grafting, sites: SiteRows, donors: SiteRows, omissions: Slots) -> Slots:
    """Give each site's symbol its rules. Returns the sites that got any."""
    phrases = grafting.phrases
    options = _weighed(grafting, _candidates(grafting, sites, donors))
    loose = _add_loose_donors(grafting, sites, donors)
    site, donor = options.site, options.donor
    new_length = phrases.sentence_lengths[phrases.sentence[site]] + options.length - phrases.length[site]
    is_short = options.donor_run <= grafting.longest_run(new_length)
    options, symbol = _cut_long_donors(grafting, options, is_short, loose, omissions)

    chance = shares_within(site, options.weight) * (1 - loose[site])
    start, stop = phrases.start[donor], phrases.stop[donor]
    grafting.builder.add(grafting.symbol[site], chance * is_short, start, stop)
    grafting.builder.add(grafting.symbol[site], chance * ~is_short, start, start, rest=symbol)
    return _slots(grafting, options, loose)


def omissions_at(grafting: Grafting, asides: SiteRows) -> Slots:
    phrases, none = grafting.phrases, np.zeros(len(asides))
    return Slots(
        phrases.start[asides],
        phrases.stop[asides],
        np.full(len(asides), NOTHING),
        cost=-grafting.site_score[asides].astype(float),
        link_cost=none,
        new_words=none,
        donor_run=none,
        growth=-phrases.length[asides],
        variety=none,
    )


def _candidates(grafting: Grafting, sites: SiteRows, donors: SiteRows) -> Candidates:
    """The best from each of the mixed texts, so that a small one is heard beside a large one."""
    text = grafting.scope.texts[grafting.phrases.sentence[donors]]
    parts = [donors[text == each] for each in np.unique(text)] or [donors]
    found = [find_candidates(grafting.phrases, grafting.scorer, sites, part) for part in parts]
    return Candidates(*map(np.concatenate, zip(*found, strict=True)))


def _weighed(grafting: Grafting, candidates: Candidates) -> _Options:
    phrases, (site, donor, score) = grafting.phrases, candidates
    weight = np.exp(_SHARPNESS * score.astype(float)) * grafting.donor_weight[donor]
    # Without this, a few phrases that fit anywhere would turn up in sentence after sentence.
    for _ in range(_SPREADING_ROUNDS):
        weight /= np.maximum(sums_by(donor, shares_within(site, weight)), 1)[donor]

    shared_inside, shared_outside = _shared_words(phrases, site, donor)
    weight *= _FOR_SHARED_WORD**shared_inside
    kept_words = np.minimum(np.maximum(shared_inside, phrases.head[site] == phrases.head[donor]), phrases.length[site])
    length = phrases.length[donor]
    return _Options(
        site, donor, weight, np.maximum(length - kept_words, _FEWEST_NEW_WORDS), length + shared_outside, length
    )


def _shared_words(phrases: Phrases, site: SiteRows, donor: SiteRows) -> tuple[Integers, Integers]:
    """How many words site and donor have in common just inside their ends, and just outside them."""
    first, end = (
        (phrases.first_word[site], phrases.first_word[donor]),
        (phrases.end_word[site], phrases.end_word[donor]),
    )
    inside = phrases.shared(*first, 1) + phrases.shared(end[0] - 1, end[1] - 1, -1)
    return inside, phrases.shared(first[0] - 1, first[1] - 1, -1) + phrases.shared(*end, 1)


def _cut_long_donors(
    grafting: Grafting, options: _Options, is_short: Flags, loose: Floats, omissions: Slots
) -> tuple[_Options, Integers]:
    """A donor that would break the copy limit takes grafts of its own. Also returns the symbol that places them."""
    phrases, is_long = grafting.phrases, ~is_short
    donors, which = np.unique(options.donor[is_long], return_inverse=True)
    runs = grafting.longest_run(phrases.length[donors] + _OTHER_WORDS) - 1  # a neighbour may match by chance
    can_nest = phrases.kind != SiteKind.OPENER  # a donor that began its sentence doesn't begin this one
    nested = options._replace(weight=options.weight * is_short * can_nest[options.site], donor_run=options.length)
    nested_loose = loose * grafting.style.classic * can_nest  # rare, but in the wildest styles
    inner = Slots.merged([_slots(grafting, nested, nested_loose), omissions])
    placed = grafting.place(Spans(phrases.start[donors], phrases.stop[donors], runs), inner, _INSIDE_DONOR)

    symbol, weight, length = np.zeros(len(is_long), np.int32), options.weight.copy(), options.length.astype(float)
    symbol[is_long], length[is_long] = placed.symbol[which], placed.length[which]
    weight[is_long] *= np.exp(-_SHARPNESS * placed.cost[which]) * (symbol[is_long] != NOTHING)
    donor_run = length + options.donor_run - options.length
    donor_run[is_long] *= 1 - placed.changed[which]
    return options._replace(weight=weight, donor_run=donor_run, length=length), symbol


def _add_loose_donors(grafting: Grafting, sites: SiteRows, donors: SiteRows) -> Floats:
    """Let each site take any short phrase with its key, whatever its score. Returns, by site, how likely it is to."""
    phrases, builder, key = grafting.phrases, grafting.builder, grafting.phrases.key
    chance = np.zeros(len(phrases))
    if not grafting.style.loose:
        return chance
    donors = phrases.distinct(donors, grafting.scope.texts[phrases.sentence])
    is_short = phrases.length[donors] <= grafting.longest_run(np.array([_LONG_SENTENCE]))
    donors = donors[is_short & suits_any_site(phrases, donors)]
    keys, pool, counts = np.unique(key[donors], return_inverse=True, return_counts=True)
    pools = builder.symbols(len(keys))
    builder.add(
        pools[pool], grafting.donor_weight[donors] / phrases.length[donors], phrases.start[donors], phrases.stop[donors]
    )
    sites = sites[np.isin(key[sites], keys)]
    pool = np.searchsorted(keys, key[sites])
    has_other = counts[pool] > (grafting.donor_weight[sites] > 0)  # than the site's own phrase
    sites, pool = sites[has_other], pool[has_other]
    chance[sites] = min(grafting.style.loose, _MOST_LOOSE)
    builder.add(grafting.symbol[sites], chance[sites], phrases.start[sites], phrases.start[sites], rest=pools[pool])
    return chance


def _slots(grafting: Grafting, options: _Options, loose: Floats) -> Slots:
    """Sum each site's options up."""
    phrases, site, weight = grafting.phrases, options.site, options.weight
    total = sums_by(site, weight, len(phrases))
    loose_cost = np.where(phrases.kind == SiteKind.WORD, _LOOSE_WORD_COST, _LOOSE_COST)
    odds = (total / _USUAL_WEIGHT) ** (1 / _SHARPNESS) + loose * np.exp(-loose_cost)
    kept = np.flatnonzero(odds > 0)

    def expected(by_option: Numbers, if_loose: float) -> Floats:
        mean = sums_by(site, weight * by_option, len(phrases)) / np.maximum(total, TINY)
        return np.asarray(np.where(total > 0, mean, if_loose)[kept])

    return Slots(
        phrases.start[kept],
        phrases.stop[kept],
        grafting.symbol[kept],
        cost=-np.log(odds[kept]) - grafting.site_score[kept],
        link_cost=-grafting.scorer.for_links_outside(phrases)[kept],
        new_words=expected(options.new_words, _LOOSE_WORDS),
        donor_run=expected(options.donor_run, _LOOSE_WORDS),
        growth=expected(options.length - phrases.length[site], 0),
        variety=expected(np.log(total[site] + TINY) - np.log(weight + TINY), _LOOSE_VARIETY),
    )
