"""Finding each site's nearest twins: phrases with its key that are likeliest to make sense in its place."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from markos.corpus.corpus import Column, Corpus, Sites
from markos.language.english.meanings import SCALE, UNKNOWN, vectors
from markos.language.english.reference import BINDING, NEGATION, PAST, PRESENT
from markos.syntax.outline import Kind

_BLOCK = 320  # sites compared at a time, which keeps the work linear in the text
_MOST_TWINS, _FEWEST_TWINS, _ALL_PAIRS = 10, 4, 4_000_000

# A twin's log weight: a base, a gain for a like head, a gain for a like anchor, and a loss for having both.
# The weights are about four times those of a logistic regression on 10,800 sentences, model-labelled for sense.
_LIKENESS = {
    Kind.NOUN_PHRASE: (-4.5, 2.4, 2.2, 0.8),
    Kind.MODIFIER: (-5.0, 3.4, 2.0, 1.0),
    Kind.PREDICATE: (-5.0, 0.8, 3.4, 0.3),
    Kind.CLAUSE: (-2.4, 0.0, 1.2, 0.0),
    Kind.WORD: (-7.0, 4.8, 0.6, 0.6),
    Kind.OPENER: (-1.8, 0.0, 0.8, 0.0),
}
# Gains for coming from a sentence on a like topic, and from one nearby, which is often about the same things.
_FOR_TOPIC, _FOR_NEARNESS, _NEARBY = 1.4, 2.8, 8
_FOR_CONTENT = 2.8  # for words that, taken together, are like those they replace
_AXES = 48  # of the word vectors, which are enough to compare topics
_FOR_FAR_NAME = np.float32(1.5)
_SOFT = np.arange(NEGATION)
_UNMET = (np.bitwise_count(_SOFT & (PAST - 1)) + 3.0 * np.bitwise_count(_SOFT & (PAST | PRESENT))).astype(np.float32)


class Twins(NamedTuple):
    site: Column
    twin: Column
    score: Column


class Phrases:
    """A corpus's sites, with what is derived from their places."""

    def __init__(self, corpus: Corpus) -> None:
        self.sites = sites = Sites(*map(np.asarray, corpus.sites))
        word_at = np.asarray(corpus.word_at)
        self.first_word, self.end_word = word_at[2 * sites.start], word_at[2 * sites.stop - 1]
        self.size = self.end_word - self.first_word
        self.sentence: Column = (np.searchsorted(corpus.first, sites.start, "right") - 1).astype(np.int32)
        self._first = np.asarray(corpus.first)
        self.number = np.asarray(corpus.number)
        self.spelling = np.asarray(corpus.spelling)
        codes = np.random.default_rng(0).integers(1 << 62, size=self.spelling.max(initial=0) + 1, dtype=np.uint64)
        running = np.concatenate([np.zeros(1, np.uint64), codes[self.spelling].cumsum()])
        self.wording = (running[self.end_word] - running[self.first_word]).astype(np.int64)  # equal for equal words

    @cached_property
    def _meanings_before(self) -> tuple[Column, Column]:
        """Where the nouns, verbs and adjectives stand, and a running total of their vectors, in whole numbers."""
        words = np.flatnonzero(self.sites.kind == Kind.WORD)
        table = np.rint(vectors()[:, :_AXES] * SCALE).astype(np.int8)
        rows = table[np.append(UNKNOWN, self.sites.head_meaning[words])]
        return self.sites.start[words], rows.cumsum(axis=0, dtype=np.int32)

    @cached_property
    def is_rare(self) -> Column:
        """By site: whether it holds a word that the text has only once or twice."""
        running = np.concatenate([[0], (np.bincount(self.spelling) <= 2)[self.spelling].cumsum(dtype=np.int32)])
        return running[self.end_word] > running[self.first_word]

    def about(self, start: Column, stop: Column) -> Column:
        """The direction of the meanings between two tokens, less what the whole text is about."""
        places, totals = self._meanings_before
        first, end = np.searchsorted(places, [start, stop])
        usual = np.outer(end - first, totals[-1] / (len(places) + 20)).astype(np.float32)
        sums = (totals[end] - totals[first]).astype(np.float32) - usual
        return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), np.float32(SCALE / 2))

    def contents(self, sites: Column) -> Column:
        return self.about(self.sites.start[sites], self.sites.stop[sites])

    def topics(self, sites: Column) -> Column:
        """What each one's sentence is about."""
        sentence = self.sentence[sites]
        return self.about(self._first[sentence], self._first[sentence + 1])

    def distinct(self, sites: Column, *also_by: Column) -> Column:
        """One site for each key, wording and value of `also_by`."""
        identity = self.sites.key[sites] ^ self.wording[sites]
        for column in also_by:
            identity = identity * 1_000_003 + column[sites]
        return np.sort(sites[np.unique(identity, return_index=True)[1]])

    def is_free(self, sites: Column) -> Column:
        """Whether each suits any sentence, having no negation and no *herself* that points back at a subject."""
        return self.sites.needs[sites] & (BINDING | NEGATION) == 0

    def matching(self, one: Column, other: Column, step: int) -> Column:
        """How many words are the same, up to three, reading on from two places in the direction of `step`."""
        same = np.ones(len(one), bool)
        count = np.zeros(len(one), np.int8)
        for distance in range(0, 3 * step, step):
            same &= self.spelling.take(one + distance, mode="clip") == self.spelling.take(other + distance, mode="clip")
            count += same
        return count


def find_twins(phrases: Phrases, seekers: Column, donors: Column) -> Twins:
    """The best few of `donors` for each of `seekers`. Both are indices of sites."""
    wanted = int(np.clip(_ALL_PAIRS // max(len(seekers), 1), _FEWEST_TWINS, _MOST_TWINS))
    donors = phrases.distinct(donors, phrases.sites.anchor)
    random, blas = np.random.default_rng(0), ThreadpoolController().select(user_api="blas")
    found = [Twins(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    for rows, columns, share in _blocks(phrases.sites, seekers, donors):
        with blas.limit(limits=1):  # the products are small, so threads would only wait on each other
            scores = _scores(phrases, rows, columns)
        count = min(max(round(wanted * share), 1), len(columns))
        # Noise spreads the choice over the whole text, where many twins are about as good.
        ranks = scores + random.random(scores.shape, np.float32)
        best = np.argpartition(-ranks, count - 1, axis=1)[:, :count]
        chosen = np.zeros(scores.shape, bool)
        np.put_along_axis(chosen, best, True, axis=1)
        # A phrase that nothing chose goes where it fits best, so that the text's rarer words can still appear.
        unchosen = np.flatnonzero(~chosen.any(axis=0) & phrases.is_rare[columns])
        if len(rows):
            chosen[scores[:, unchosen].argmax(axis=0), unchosen] = True
        row, column = np.nonzero(chosen & np.isfinite(scores))
        found.append(Twins(rows[row], columns[column], scores[row, column]))
    return Twins(*map(np.concatenate, zip(*found, strict=True)))


def _blocks(sites: Sites, seekers: Column, donors: Column) -> Iterator[tuple[Column, Column, float]]:
    """Seekers and donors that share a key. A large class is met in parts, sorted by head, by anchor and by place."""
    seekers, donors = (each[np.argsort(sites.key[each], kind="stable")].astype(np.int32) for each in (seekers, donors))
    keys, starts, counts = np.unique(sites.key[seekers], return_index=True, return_counts=True)
    lows, highs = (np.searchsorted(sites.key[donors], keys, side) for side in ("left", "right"))
    for start, count, low, high in zip(starts, counts, lows, highs, strict=True):
        rows, columns = seekers[start : start + count], donors[low:high]
        if low == high or (len(rows) == len(columns) == 1 and rows[0] == columns[0]):
            continue
        if len(columns) <= _BLOCK or len(rows) * len(columns) <= _BLOCK**2:
            yield rows, columns, 1
            continue
        for order in (sites.head, sites.anchor, sites.start):
            rows, columns = (each[np.argsort(order[each], kind="stable")] for each in (rows, columns))
            parts = -(-len(columns) // _BLOCK)
            for part in zip(np.array_split(rows, parts), np.array_split(columns, parts), strict=True):
                yield *part, 1 / 3


def _scores(phrases: Phrases, rows: Column, columns: Column) -> Column:
    sites = phrases.sites
    kind = Kind(sites.kind[rows[0]]) if len(rows) else Kind.WORD
    base, for_head, for_anchor, for_both = _LIKENESS[kind]
    head = _likeness(sites.head, sites.head_meaning, rows, columns)
    anchor = _likeness(sites.anchor, sites.anchor_meaning, rows, columns)
    scores = head * (for_head - for_both * anchor) + for_anchor * anchor
    scores += base - sites.twin_risk[columns]
    if kind != Kind.OPENER:  # a noun phrase's length says most about what can replace it
        size, other = (np.log(phrases.size[each].astype(np.float32)) for each in (rows, columns))
        scores -= (1.8 if kind == Kind.NOUN_PHRASE else 0.6) * np.abs(size[:, None] - other)
    here, there = phrases.sentence[rows], phrases.sentence[columns]
    scores += _FOR_TOPIC * phrases.topics(rows) @ phrases.topics(columns).T
    if kind in (Kind.NOUN_PHRASE, Kind.PREDICATE, Kind.CLAUSE):
        scores += _FOR_CONTENT * phrases.contents(rows) @ phrases.contents(columns).T
    nearness = _NEARBY / (_NEARBY + np.abs(phrases.number[here, None] - phrases.number[there]).astype(np.float32))
    scores += _FOR_NEARNESS * nearness - _FOR_FAR_NAME * (1 - nearness) * (sites.names[columns] != 0)
    scores -= np.float32(4) * (sites.names[columns] & sites.other_names[rows, None] != 0)
    unmet = sites.needs[columns] & ~sites.offers[rows, None]
    scores -= _UNMET[unmet & (NEGATION - 1)]
    scores[unmet >= NEGATION] = -np.inf
    for same in (phrases.sentence, phrases.wording):
        scores[same[rows, None] == same[columns]] = -np.inf
    return scores


def _likeness(words: Column, meanings: Column, rows: Column, columns: Column) -> Column:
    """1 for the same word, less for one of like meaning, and 0 for one that is unrelated."""
    table = vectors()
    likeness = np.clip(table[meanings[rows]] @ table[meanings[columns]].T * 1.6 - 0.25, 0, 0.8)
    likeness[words[rows, None] == words[columns]] = 1
    return likeness
