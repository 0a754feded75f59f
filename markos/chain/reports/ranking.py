"""The commonest n-grams of a text, and those that set two texts apart."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from markos.chain.arrays import Flags, Floats, Ints
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import MISSING
from markos.chain.counting.mixing import common_settings
from markos.chain.reading.vocabulary import END, Item
from markos.errors import BadRequest, Impossible
from markos.generate.asking import check_whole
from markos.text.words import fold

Gram = tuple[Item, ...]


class Difference(NamedTuple):
    gram: Gram
    counts: tuple[float, float]
    g2: float  # the log-likelihood ratio: how surely the two rates differ


class Comparison(NamedTuple):
    similarity: float  # from 0, for no n-gram in common, to 1, for the same rates
    first: list[Difference]  # commoner in the first text
    second: list[Difference]


class Selection(NamedTuple):
    """Which n-grams count. Those with a marker or the unknown item never do."""

    words: Iterable[Item] | None  # if given, only those that hold one of these, in any case
    punctuation: bool

    def of(self, contents: ChainContents) -> Flags:
        vocabulary, counts = contents.vocabulary, contents.counts
        words_only = contents.settings.level == "word" and not self.punctuation
        selected = ~counts.holding(~vocabulary.words if words_only else np.arange(vocabulary.size) <= END)
        if self.words is not None:
            listed = {fold(str(word)) for word in self.words}
            selected &= counts.holding(np.array([fold(str(item)) in listed for item in vocabulary.kept]))
        return selected


def top(contents: ChainContents, count: int, length: int, selected: Flags) -> list[tuple[Gram, float]]:
    check_whole("-n", count, 1)
    _check_length(length, contents.counts.order)
    nodes = _nodes(contents, length, selected)
    nodes = nodes[_greatest(contents.counts.counts[nodes], count)]
    return [(_gram(contents, node), plain(contents.counts.counts[node])) for node in nodes]


def compare(
    first: ChainContents, second: ChainContents, count: int, length: int | None, selected: tuple[Flags, Flags]
) -> Comparison:
    """The similarity is 1 less the Jensen-Shannon divergence in bits, averaged over the lengths compared."""
    common_settings([first, second])
    check_whole("-n", count, 1)
    order = min(first.counts.order, second.counts.order)
    if length is not None:
        _check_length(length, order)
    twins = _twins(first, second, order)
    similarities, sides = [], (list[Difference](), list[Difference]())
    for each in range(1, order + 2) if length is None else [length]:
        ours, theirs = _nodes(first, each, selected[0]), _nodes(second, each, selected[1])
        if not len(ours) and not len(theirs):
            continue
        only_theirs = theirs[~np.isin(theirs, twins[ours])]
        a = np.concatenate([first.counts.counts[ours], np.zeros(len(only_theirs))])
        b = np.append(second.counts.counts, 0)[np.concatenate([twins[ours], only_theirs])]  # MISSING picks the 0
        rate_a, rate_b = a / max(a.sum(), 1), b / max(b.sum(), 1)
        divergence = _surprise(rate_a, rate_b, 0.5).sum() / (2 * np.log(2))
        similarities.append(min(max(1 - divergence, 0), 1) if a.any() and b.any() else 0)
        g2 = 2 * _surprise(a, b, a.sum() / (a.sum() + b.sum()))  # Dunning 1993, as Rayson and Garside 2000 use it
        for side, leaning in zip(sides, (rate_a > rate_b, rate_b > rate_a), strict=True):
            places = np.flatnonzero(leaning)
            for place in places[_greatest(g2[places], count)]:
                gram = _gram(first, ours[place]) if place < len(ours) else _gram(second, only_theirs[place - len(ours)])
                side.append(Difference(gram, (plain(a[place]), plain(b[place])), float(g2[place])))
    if not similarities:
        raise Impossible("Neither text has an n-gram to compare. List other words, or use a shorter --length.")
    first_side, second_side = (sorted(side, key=lambda each: -each.g2)[:count] for side in sides)
    return Comparison(round(float(np.mean(similarities)), 12), first_side, second_side)


def plain(count: float) -> float:
    """A count as an int, unless mixing made it a fraction."""
    return int(count) if count == int(count) else float(count)


def _surprise(a: Floats, b: Floats, share: float) -> Floats:
    """Σ O ln(O/E) for each pair, where `a` is expected to have `share` of the pair's sum."""
    total = np.zeros(len(a))
    for observed, expected in ((a, (a + b) * share), (b, (a + b) * (1 - share))):
        seen = observed > 0
        total[seen] += observed[seen] * np.log(observed[seen] / expected[seen])
    return total


def _twins(first: ChainContents, second: ChainContents, order: int) -> Ints:
    """For each of the first chain's nodes, the second's node for the same n-gram, or MISSING."""
    ours, theirs = first.counts, second.counts
    their_ids = np.array([second.vocabulary.ids.get(item, MISSING) for item in first.vocabulary.kept])
    twins = np.zeros(len(ours), np.int32)
    for level in ours.levels[1 : order + 2]:
        twins[level] = theirs.find(twins[ours.parents[level]], their_ids[ours.items[level]])
    return twins


def _check_length(length: int, order: int) -> None:
    check_whole("--length", length, 1)
    if length > order + 1:
        raise BadRequest(
            f"A chain of order {order} counts n-grams up to length {order + 1}, not {length}. "
            f"Use a shorter --length, or train with --order {length - 1}."
        )


def _nodes(contents: ChainContents, length: int, selected: Flags) -> Ints:
    level = contents.counts.levels[length]
    nodes: Ints = level.start + np.flatnonzero(selected[level] & (contents.counts.counts[level] > 0))
    return nodes


def _greatest(values: Floats, count: int) -> Ints:
    """The places of the greatest values, in order, with ties in their own order."""
    least = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    places = np.flatnonzero(values >= least)
    return places[(-values[places]).argsort(kind="stable")[:count]]


def _gram(contents: ChainContents, node: int) -> Gram:
    counts, items = contents.counts, []
    while node:
        items.append(contents.vocabulary.items[counts.items[node]])
        node = counts.parents[node]
    return tuple(reversed(items))
