"""Placing grafts along a span so that no stretch between them is longer than the copy limit allows.

Each point where a graft can end becomes a symbol, whose rules say where the next may start. Weights are summed from
the end of the span backward, so a rule is never chosen that leaves no way to finish.

With a longest run of 4, and these slots:      [The priest] brought [a candle] .
    the opening state steps to either slot, but may not finish, since it has taken no graft;
    the state after *priest* steps over *brought* to the second slot, or finishes with a run of 3;
    the state after *candle* can only finish.

All spans are solved at once. `span * points + point` numbers a point of a span, so one sorted array serves all.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Floats, Integers, Numbers, Points, WordPlaces, ranges, sums_by
from markos.corpus.hiding import Hidden
from markos.grammar.builder import RuleBuilder
from markos.grammar.rules import NOTHING

MOST_LINKS = 3.5  # in a long sentence, most links are far from any one graft


class Slots(NamedTuple):
    """Where grafts can go, in the order of their starts, and what each is expected to do."""

    start: Points
    stop: Points
    symbol: Integers  # NOTHING, where the words are only left out
    cost: Floats  # the score, negated
    link_cost: Floats  # more, for each unit of strength of the links outside it
    new_words: Numbers
    donor_run: Numbers  # words in a row from the donor's sentence
    growth: Numbers  # how many words longer it makes the sentence
    variety: Floats  # the entropy of the choice of donor

    @classmethod
    def merged(cls, parts: Sequence[Slots]) -> Slots:
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return cls._make(column[order] for column in columns)


class Spans(NamedTuple):
    start: Points
    stop: Points
    longest_run: Integers


class Policy(NamedTuple):
    gain_for_change: float  # the log weight that a span gains if all of its words change
    may_stay: bool = False  # a span may take no graft at all
    may_only_omit: bool = False  # leaving words out counts as a graft
    may_touch: bool = False  # two grafts may have no word between them
    rarest: float = 0.0  # a rule is dropped if its chance is less than this share of the best rule's


class Placed(NamedTuple):
    """What is expected of each span."""

    symbol: Integers  # NOTHING, where no placement keeps the limit
    cost: Floats
    changed: Floats  # the share of its words
    length: Floats
    variety: Floats  # the entropy of all of its choices


class _Members(NamedTuple):
    """Each slot within each span, in order."""

    span: Integers
    slot: Integers
    changed: Floats  # the share of the span's words
    cost: Floats


class _States(NamedTuple):
    """Where a stretch can start: first the start of each span, and then wherever a member ends."""

    span: Integers
    point: Points
    is_opening: Flags
    is_ungrafted: Flags  # no graft has come before it
    after: Integers  # by member: the state that it leads to
    after_ungrafted: Integers  # the same, from a state that is ungrafted


class _Steps(NamedTuple):
    """From a state, along the source to a member, and over that to the next state."""

    state: Integers
    member: Integers
    target: Integers


def place_grafts(
    builder: RuleBuilder,
    word_at: WordPlaces,
    links_before: Floats,
    hidden: Hidden,
    spans: Spans,
    slots: Slots,
    policy: Policy,
) -> Placed:
    """`word_at` and `links_before` are by point. What is `hidden` has to be grafted over."""
    members = _members(word_at, links_before, spans, slots, policy)
    states = _states(len(word_at), spans, slots, members, policy)
    furthest = word_at[states.point] + spans.longest_run[states.span].astype(np.int64)
    can_finish = word_at[spans.stop[states.span]] <= furthest
    can_finish &= ~states.is_ungrafted | (policy.may_stay & states.is_opening)
    can_finish &= hidden.is_clear(states.point, spans.stop[states.span])
    steps = _steps(word_at, slots, members, states, furthest, policy)
    is_clear = hidden.is_clear(states.point[steps.state], slots.start[members.slot[steps.member]])
    steps = _Steps._make(column[is_clear] for column in steps)

    odds = np.exp(policy.gain_for_change * members.changed - members.cost)[steps.member]
    total = _sum_backward(can_finish, steps, odds)
    divisor = np.where(total > 0, total, 1)
    steps, chance = _likely(steps, odds * total[steps.target] / divisor[steps.state], len(total), policy.rarest)

    symbols, slot = builder.symbols(len(total)), members.slot[steps.member]
    stretch = states.point[steps.state], slots.start[slot]
    builder.add(symbols[steps.state], chance, *stretch, slots.symbol[slot], symbols[steps.target])
    builder.add(symbols, can_finish / divisor, states.point, spans.stop[states.span])

    def expected(by_step: Numbers) -> Floats:
        return _sum_backward(sums_by(steps.state, chance * by_step, len(total)), steps, chance)[states.is_opening]

    return Placed(
        np.where(total > 0, symbols, NOTHING)[states.is_opening],
        cost=expected(members.cost[steps.member]),
        changed=expected(members.changed[steps.member]),
        length=_lengths(word_at, spans) + expected(slots.growth[slot]),
        variety=expected(slots.variety[slot] - np.log(chance)),
    )


def _lengths(word_at: WordPlaces, spans: Spans) -> Integers:
    return (word_at[spans.stop] - word_at[spans.start]).clip(1)


def _members(word_at: WordPlaces, links_before: Floats, spans: Spans, slots: Slots, policy: Policy) -> _Members:
    lengths = _lengths(word_at, spans)
    span, slot = ranges(*np.searchsorted(slots.start, [spans.start, spans.stop]))
    is_inside = slots.stop[slot] <= spans.stop[span]
    if not policy.may_touch:  # some word of the span has to stay
        is_inside &= (word_at[slots.stop] - word_at[slots.start])[slot] < lengths[span]
    span, slot = span[is_inside], slot[is_inside]
    # A donor that is most of the span has only changed which sentence is copied.
    grown = np.maximum(lengths[span] + slots.growth[slot], 1)
    changed = np.minimum(slots.new_words[slot], grown - slots.donor_run[slot]) / grown
    in_span, in_slot = (links_before[each.stop] - links_before[each.start] for each in (spans, slots))
    links_outside = np.minimum(in_span[span] - in_slot[slot], MOST_LINKS)
    return _Members(span, slot, changed, slots.cost[slot] + slots.link_cost[slot] * links_outside)


def _states(points: int, spans: Spans, slots: Slots, members: _Members, policy: Policy) -> _States:
    """Members that end at one point of a span share a state, except that an omission keeps a span ungrafted."""
    stop = slots.stop[members.slot]
    ends, after = np.unique(members.span.astype(np.int64) * points + stop, return_inverse=True)
    omissions = np.flatnonzero((slots.symbol[members.slot] == NOTHING) & (not policy.may_only_omit))
    openings, ungrafted = len(spans.start), len(spans.start) + len(omissions)
    after += ungrafted
    after_ungrafted = after.copy()
    after_ungrafted[omissions] = np.arange(openings, ungrafted)
    span = np.concatenate([np.arange(openings), members.span[omissions], ends // points])
    point = np.concatenate([spans.start, stop[omissions], ends % points])
    number = np.arange(len(span))
    return _States(span, point, number < openings, number < ungrafted, after, after_ungrafted)


def _steps(
    word_at: WordPlaces, slots: Slots, members: _Members, states: _States, furthest: WordPlaces, policy: Policy
) -> _Steps:
    points = len(word_at)
    positions = members.span.astype(np.int64) * points + word_at[slots.start[members.slot]]
    nearest = word_at[states.point] + np.where(states.is_opening | policy.may_touch, 0, 1)
    state, member = ranges(
        np.searchsorted(positions, states.span * points + nearest),
        np.searchsorted(positions, states.span * points + np.minimum(furthest, points - 1), "right"),
    )
    target = np.where(states.is_ungrafted[state], states.after_ungrafted[member], states.after[member])
    return _Steps(state, member, target.astype(np.int32))


def _likely(steps: _Steps, chance: Floats, states: int, rarest: float) -> tuple[_Steps, Floats]:
    best = np.zeros(states)
    np.maximum.at(best, steps.state, chance)
    kept = chance > rarest * best[steps.state]
    return _Steps._make(column[kept] for column in steps), chance[kept]


def _sum_backward(own: Numbers, steps: _Steps, weight: Floats) -> Floats:
    """Solve total[s] = own[s] + Σ weight · total[target] over the steps from s, one path length at a time."""
    total = layer = own.astype(float)
    while layer.any():
        layer = sums_by(steps.state, weight * layer[steps.target], len(own))
        total = total + layer
    return total
