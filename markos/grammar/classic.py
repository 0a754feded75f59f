"""The classic model: a placeholder is a word and its tag, and any frame of that word fills it.

    (ROOT)       → (uses/VBZ)
    (uses/VBZ)   → (Senate/NNP) uses (voting/NN) (./.)
    (Senate/NNP) → (the/DT) Senate

Each time that a frame occurs in the text, it gives one rule, which takes its spelling and spaces from that place. So a
frame is drawn in proportion to its count. `Corpus.frame_weight` corrects for the counts that were edited in db.json.
A main word's frame holds its sentence's punctuation, so those frames serve only under ROOT, and only they do.
"""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Floats, Integers, Points, ends_before, running_total, shares_of, starts_of, sums_by
from markos.corpus.corpus import Corpus
from markos.corpus.hiding import Hidden
from markos.grammar.builder import RuleBuilder
from markos.grammar.rules import ROOT
from markos.grammar.style import Style

_LONGEST_KEPT = 12  # tokens
_DELETED = 1e-60  # stands for a weight of 0, which has no logarithm


class Occurrences(NamedTuple):
    """Places in the corpus, each with the symbol of its placeholder."""

    start: Points
    stop: Points
    symbol: Integers


def add_classic_rules(
    builder: RuleBuilder, corpus: Corpus, hidden: Hidden, patterns: Floats, style: Style
) -> Occurrences:
    """Returns the placeholders that offer a choice.

    `patterns` weighs each sentence under ROOT. Where `style.classic` is below 1, a frame may keep its own dependents.
    """
    subtrees, first = corpus.subtrees, np.asarray(corpus.first)
    begin, end, parent = np.asarray(subtrees.start), np.asarray(subtrees.stop), np.asarray(subtrees.parent)
    word = _symbols(builder, np.asarray(subtrees.placeholder))
    main_word = _symbols(builder, np.asarray(corpus.root_placeholder))
    builder.end_classic_symbols()

    # The occurrences of frames: each subtree's, and after those each sentence's.
    inner, sentence = np.arange(len(word)), np.searchsorted(first, begin, "right") - 1
    owner = np.concatenate([word, main_word])
    start, stop = np.concatenate([starts_of(begin), hidden.start]), np.concatenate([ends_before(end), hidden.stop])
    # A word that never has dependents leaves nothing to choose, so it stays in its head's frame.
    child = np.flatnonzero(sums_by(word, end - begin > 1)[word] > 0)
    holder = np.where(parent > 0, inner - parent, len(word) + sentence)[child]

    # A frame's weight is the product of those of its tokens, less the ones that its placeholders stand for.
    logs = running_total(np.log(np.maximum(np.asarray(corpus.frame_weight, float), _DELETED)))
    whole = np.concatenate([logs[end] - logs[begin], logs[first[1:]] - logs[first[:-1] + 1]])
    weight = _weights(whole - sums_by(holder, whole[child], len(whole))) * np.append(np.ones(len(word)), patterns)
    under_root = shares_of(patterns * np.asarray(corpus.frame_weight)[first[:-1]])

    builder.add(ROOT, style.wholly_classic * under_root, start[len(word) :], start[len(word) :], rest=main_word)
    _add_frames(builder, Occurrences(start, stop, owner), weight, child, holder)
    may_keep = (1 / style.classic - 1) * (end - begin <= _LONGEST_KEPT)
    builder.add(word, may_keep * _weights(whole[inner]), start[inner], stop[inner])
    return Occurrences(start[child], stop[child], word[child])


def _symbols(builder: RuleBuilder, placeholders: Integers) -> Integers:
    distinct, which = np.unique(placeholders, return_inverse=True)
    return builder.symbols(len(distinct))[which]


def _weights(logs: Floats) -> Floats:
    return np.where(logs > np.log(_DELETED) / 2, np.exp(logs), 0)


def _add_frames(builder: RuleBuilder, frames: Occurrences, weight: Floats, child: Integers, holder: Integers) -> None:
    """A rule has one placeholder, so a frame with several is a row of rules, each leading on to the next."""
    order = np.argsort(holder, kind="stable")
    child, holder = child[order], holder[order]
    rest = builder.symbols(len(child))
    is_first, is_last = np.diff(holder, prepend=-1) != 0, np.diff(holder, append=-1) != 0
    owner = np.where(is_first, frames.symbol[holder], np.roll(rest, 1))
    start = np.where(is_first, frames.start[holder], np.roll(frames.stop[child], 1))
    builder.add(owner, weight[holder], start, frames.start[child], frames.symbol[child], rest)
    # What follows the last placeholder, which is the whole of a frame that has none.
    owner, start = frames.symbol.copy(), frames.start.copy()
    owner[holder[is_last]], start[holder[is_last]] = rest[is_last], frames.stop[child[is_last]]
    builder.add(owner, weight, start, frames.stop)
