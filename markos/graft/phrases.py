"""A corpus's sites as arrays, with what can be derived from their places."""

from functools import cached_property

import numpy as np

from markos.corpus.arrays import (
    Floats,
    Integers,
    Points,
    SentenceRows,
    SiteRows,
    Tokens,
    WordPlaces,
    ends_before,
    running_total,
    starts_of,
)
from markos.corpus.corpus import Corpus
from markos.language.choice import language_for
from markos.language.language import UNKNOWN_MEANING
from markos.language.site import SiteKind

_AXES = 48  # of the word vectors, which are enough to compare topics
_SCALE = 127  # vectors are summed as whole numbers, so that long running totals stay exact
_PRIOR_WORDS = 20  # with no meaning, so that a tiny text is not taken to be about its few words
_RARE = 2  # occurrences
_MOST_SHARED = 3  # words, in `Phrases.shared`
_MIXER = 1_000_003


class Phrases:
    """Any phrase may be a site in one graft and a donor in another. Arrays are by phrase, unless they say otherwise."""

    def __init__(self, corpus: Corpus) -> None:
        sites = corpus.sites
        self.corpus = corpus
        self.kind, self.key, self.traits = map(np.asarray, (sites.kind, sites.key, sites.traits))
        self.head, self.head_meaning = np.asarray(sites.head), np.asarray(sites.head_meaning)
        self.anchor, self.anchor_meaning = np.asarray(sites.anchor), np.asarray(sites.anchor_meaning)
        self.needs, self.offers = np.asarray(sites.needs), np.asarray(sites.offers)
        self.names, self.other_names = np.asarray(sites.names), np.asarray(sites.other_names)
        self.first_token: Tokens = np.asarray(sites.start)
        self.end_token: Tokens = np.asarray(sites.stop)
        # An aside takes the space before it along, and an opener the space after.
        self.start: Points = starts_of(self.first_token) - (self.kind == SiteKind.ASIDE)
        self.stop: Points = ends_before(self.end_token) + (self.kind == SiteKind.OPENER)

        self.word_at: WordPlaces = np.asarray(corpus.word_at)  # by point
        self.spelling: Integers = np.asarray(corpus.spelling)  # by word place
        self.first_word: WordPlaces = self.word_at[starts_of(self.first_token)]
        self.end_word: WordPlaces = self.word_at[ends_before(self.end_token)]
        self.length: Integers = self.end_word - self.first_word

        self.sentence_starts: Tokens = np.asarray(corpus.first)  # by sentence
        self.sentence_lengths: Integers = np.diff(self.word_at[starts_of(self.sentence_starts)])
        self.sentence: SentenceRows = (np.searchsorted(self.sentence_starts, self.first_token, "right") - 1).astype(
            np.int32
        )
        self.languages = [language_for(code) for code in corpus.langs]  # by source
        self.has_critic = all(language.has_critic for language in self.languages)

    def __len__(self) -> int:
        return len(self.kind)

    @cached_property
    def vectors(self) -> Floats:
        """By meaning. Only one language has more than the unknown one."""
        return max((language.vectors() for language in self.languages), key=len)

    @cached_property
    def wording(self) -> Integers:
        """A rolling hash, which is equal for phrases of the same words in the same order."""
        codes = np.random.default_rng(0).integers(1 << 62, size=self.spelling.max(initial=0) + 1, dtype=np.uint64)
        powers, inverses = (
            np.full(len(self.spelling) + 1, base, np.uint64).cumprod() for base in (_MIXER, pow(_MIXER, -1, 1 << 64))
        )
        running = np.concatenate([np.zeros(1, np.uint64), (codes[self.spelling] * powers[:-1]).cumsum()])
        hashes: Integers = (running[self.end_word] - running[self.first_word]) * inverses[self.first_word]
        return hashes.astype(np.int64)

    @cached_property
    def rare_before(self) -> Integers:
        """By word place: how many words so far are ones that the text has only once or twice."""
        return running_total((np.bincount(self.spelling) <= _RARE)[self.spelling]).astype(np.int32)

    def rare_words(self, sites: SiteRows) -> Integers:
        return self.rare_before[self.end_word[sites]] - self.rare_before[self.first_word[sites]]

    def contents(self, sites: SiteRows) -> Floats:
        """A vector for what each phrase is about."""
        return self._meaning_between(self.first_token[sites], self.end_token[sites])

    def topics(self, sites: SiteRows) -> Floats:
        """A vector for what each one's sentence is about."""
        sentence = self.sentence[sites]
        return self._meaning_between(self.sentence_starts[sentence], self.sentence_starts[sentence + 1])

    def _meaning_between(self, start: Tokens, stop: Tokens) -> Floats:
        """The direction of the words' meanings, less what the whole text is about."""
        places, totals = self._meanings_before
        first, end = np.searchsorted(places, [start, stop])
        usual = np.outer(end - first, totals[-1] / (len(places) + _PRIOR_WORDS)).astype(np.float32)
        sums = (totals[end] - totals[first]).astype(np.float32) - usual
        return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), np.float32(_SCALE / 2)))

    @cached_property
    def _meanings_before(self) -> tuple[Tokens, Integers]:
        """Where the nouns, verbs and adjectives stand, and a running total of their vectors."""
        words = np.flatnonzero(self.kind == SiteKind.WORD)
        table = np.rint(self.vectors[:, :_AXES] * _SCALE).astype(np.int8)
        rows = table[np.append(UNKNOWN_MEANING, self.head_meaning[words])]
        return self.first_token[words], rows.cumsum(axis=0, dtype=np.int32)

    def distinct(self, sites: SiteRows, also_by: Integers) -> SiteRows:
        """One site for each key, wording and value of `also_by`."""
        identity = (self.key[sites] ^ self.wording[sites]) * _MIXER + also_by[sites]
        return np.sort(sites[np.unique(identity, return_index=True)[1]])

    def shared(self, one: WordPlaces, other: WordPlaces, step: int) -> Integers:
        """How many words are the same, reading on from two places in the direction of `step`."""
        same = np.ones(len(one), bool)
        count = np.zeros(len(one), np.int8)
        for distance in range(0, _MOST_SHARED * step, step):
            same &= self.spelling.take(one + distance, mode="clip") == self.spelling.take(other + distance, mode="clip")
            count += same
        return count
