"""The classic model's rules: any frame of a word fills that word's placeholder."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Integers, Numbers, Points
from markos.corpus.corpus import Corpus
from markos.grammar.builder import RuleBuilder

_LONGEST_KEPT = 12  # tokens


class Classic(NamedTuple):
    sentence_symbol: Integers  # by sentence
    start: Points  # by placeholder that has a choice: its points in the corpus
    stop: Points
    symbol: Integers


def add_classic_rules(draft: RuleBuilder, corpus: Corpus, sentence_weight: Numbers, freedom: float) -> Classic:
    """Add the frames of the sentences that have weight. Below a `freedom` of 1, a frame may keep its dependents."""
    table = corpus.subtrees._make(map(np.asarray, corpus.subtrees))
    first = np.asarray(corpus.first)
    count = len(table.start)
    sentence = np.searchsorted(first, table.start, "right") - 1
    keys, word = np.unique(table.placeholder, return_inverse=True)
    word_symbol = draft.symbols(len(keys))[word]
    sentence_symbol = draft.symbols(len(first) - 1)

    # Sentences follow the placeholders, as the frames of ROOT.
    owner = np.concatenate([word_symbol, sentence_symbol])
    weight = np.concatenate([sentence_weight[sentence], sentence_weight])
    start = 2 * np.concatenate([table.start, first[:-1]])
    stop = 2 * np.concatenate([table.stop, first[1:]]) - 1
    parent = np.where(table.parent > 0, np.arange(count) - table.parent, count + sentence)

    # A word that never has dependents leaves nothing to choose, so it stays in its head's stretch.
    used = weight[:count] > 0
    varies = np.bincount(word, used & (table.stop - table.start > 1)) > 0
    open_places = np.flatnonzero(varies[word] & used)
    child = open_places[np.argsort(parent[open_places], kind="stable")]
    frame = parent[child]
    rest = draft.symbols(len(child))
    opens = frame != np.roll(frame, 1)
    opens[:1] = True
    draft.add(
        np.where(opens, owner[frame], np.roll(rest, 1)),
        weight[frame],
        np.where(opens, start[frame], np.roll(stop[child], 1)),
        start[child],
        word_symbol[child],
        rest,
    )
    closes = np.roll(opens, -1)
    last_owner, last_start = owner.copy(), start.copy()
    last_owner[frame[closes]], last_start[frame[closes]] = rest[closes], stop[child[closes]]
    draft.add(last_owner, weight, last_start, stop)
    draft.add(
        word_symbol,
        weight[:count] * (1 / freedom - 1) * (table.stop - table.start <= _LONGEST_KEPT),
        start[:count],
        stop[:count],
    )
    return Classic(sentence_symbol, start[open_places], stop[open_places], word_symbol[open_places])
