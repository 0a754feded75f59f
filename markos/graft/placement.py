"""Placing grafts along a span so that no stretch between them is longer than the copy limit allows.

Each place where a graft can end becomes a symbol, whose rules say where the next may start. Weights are summed from
the end of the span backward, so a rule is never chosen that leaves no way to finish.
"""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import ranges
from markos.corpus.corpus import Column
from markos.grammar.draft import Draft
from markos.grammar.grammar import NOTHING

_MOST_LINKS = 3.5  # in a long sentence, most links are far from any one graft


class Cuts(NamedTuple):
    """Places for a graft, in the order of their starts."""

    start: Column  # points
    stop: Column
    placeholder: Column  # NOTHING, where the words are only left out
    cost: Column  # about how much less likely the sentence is to be good, as a logarithm
    fragility: Column  # the share of the strength of each link outside it that adds to its cost
    novelty: Column  # how many of its words a graft is expected to change
    lent: Column  # how many of its words are expected to come from the twin's sentence
    growth: Column  # how many words longer it is expected to make the sentence
    variety: Column  # the entropy of the choice of twin


class Spans(NamedTuple):
    start: Column
    stop: Column
    longest_run: Column


class Policy(NamedTuple):
    tilt: float  # the log weight that a span gains if all of its words change
    may_stay: bool = False  # a span may take no graft at all
    may_only_omit: bool = False  # leaving words out counts as a graft
    may_touch: bool = False  # two grafts may have no word between them
    rarest: float = 0.0  # a rule is dropped if its chance is less than this share of the best rule's


class Placed(NamedTuple):
    """By span."""

    symbol: Column  # NOTHING, where no placement keeps the limit
    cost: Column  # expected
    changed: Column  # the expected share of its words
    length: Column  # expected, in words
    variety: Column  # the entropy of all of its choices


def place_grafts(draft: Draft, word_at: Column, links_at: Column, spans: Spans, cuts: Cuts, policy: Policy) -> Placed:
    """`word_at` and `links_at` are running totals, by point."""
    span_count, points = len(spans.start), len(word_at)
    size = np.maximum(word_at[spans.stop] - word_at[spans.start], 1)

    # A *member* is a cut within a span.
    span, cut = ranges(*np.searchsorted(cuts.start, [spans.start, spans.stop]))
    inside = cuts.stop[cut] <= spans.stop[span]
    inside &= word_at[cuts.stop[cut]] - word_at[cuts.start[cut]] < size[span] + policy.may_touch
    span, cut = span[inside], cut[inside]
    # A twin that is most of the span has only changed which sentence is copied.
    grown = np.maximum(size[span] + cuts.growth[cut], 1)
    share = np.minimum(cuts.novelty[cut], grown - cuts.lent[cut]) / grown
    links = (links_at[spans.stop] - links_at[spans.start])[span] - (links_at[cuts.stop] - links_at[cuts.start])[cut]
    cost = cuts.cost[cut] + cuts.fragility[cut] * np.minimum(links, _MOST_LINKS)
    odds = np.exp(policy.tilt * share - cost)

    # A *state* is the start of a span, or a point in it where a cut ends. It is *bare* if no graft came before it.
    ends, after = np.unique(span.astype(np.int64) * points + cuts.stop[cut], return_inverse=True)
    omitting = np.flatnonzero((cuts.placeholder[cut] == NOTHING) & (not policy.may_only_omit))
    bare_count = span_count + len(omitting)
    after += bare_count
    after_bare = after.copy()
    after_bare[omitting] = np.arange(span_count, bare_count)
    state_span = np.concatenate([np.arange(span_count), span[omitting], ends // points])
    state_point = np.concatenate([spans.start, cuts.stop[cut[omitting]], ends % points])
    state_word = word_at[state_point]
    is_opening, is_bare = (np.arange(len(state_span)) < count for count in (span_count, bare_count))
    reach = state_word + spans.longest_run[state_span].astype(np.int64)
    can_finish = (word_at[spans.stop[state_span]] <= reach) & (~is_bare | (policy.may_stay & is_opening))

    # A *step* goes from a state, along the source, to a member.
    positions = span.astype(np.int64) * points + word_at[cuts.start[cut]]
    nearest = state_word + (0 if policy.may_touch else ~is_opening)
    state, member = ranges(
        np.searchsorted(positions, state_span * points + nearest),
        np.searchsorted(positions, state_span * points + np.minimum(reach, points - 1), "right"),
    )
    target = np.where(is_bare[state], after_bare[member], after[member]).astype(np.int32)

    total = _sum_backward(can_finish.astype(float), state, odds[member], target)
    chance = odds[member] * total[target] / np.where(total > 0, total, 1)[state]
    best = np.zeros(len(total))
    np.maximum.at(best, state, chance)
    kept = chance > policy.rarest * best[state]
    state, member, target, chance = state[kept], member[kept], target[kept], chance[kept]

    symbols = draft.symbols(len(state_span))
    chosen = cut[member]
    draft.add(symbols[state], chance, state_point[state], cuts.start[chosen], cuts.placeholder[chosen], symbols[target])
    draft.add(symbols, can_finish / np.where(total > 0, total, 1), state_point, spans.stop[state_span])

    def expected(value: Column) -> Column:
        return _sum_backward(np.bincount(state, chance * value, len(total)), state, chance, target)[:span_count]

    symbol = np.where(total[:span_count] > 0, symbols[:span_count], NOTHING)
    length, variety = size + expected(cuts.growth[chosen]), expected(cuts.variety[chosen] - np.log(chance))
    return Placed(symbol, expected(cost[member]), expected(share[member]), length, variety)


def _sum_backward(own: Column, state: Column, weight: Column, target: Column) -> Column:
    """Solve total[s] = own[s] + Σ weight · total[target] over the steps from s, one path length at a time."""
    total = layer = own.astype(float)
    while len(state):
        onward = layer[target]
        layer = np.bincount(state, weight * onward, len(own))
        total = total + layer
        if not layer.any():
            break
    return total
