"""What a text shows of each of its words: how often it comes, and how it is mostly used."""

import json
from collections import Counter
from copy import copy
from functools import cached_property
from itertools import pairwise

import numpy as np

from markos.corpus.arrays import Flags, Floats, Integers, sums_by
from markos.corpus.columns import as_bytes
from markos.corpus.corpus import Corpus
from markos.language.english import meanings
from markos.language.english.lexicon import EMPTY_WORDS
from markos.syntax.tree import Word

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_UPOS, _XPOS = map(Word._fields.index, ("upos", "xpos"))


class Glossary:
    """Arrays are in the order of `words`, which is the corpus's vocabulary, unless they say otherwise."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self._spelling = corpus, np.asarray(corpus.spelling)
        self.words = corpus.vocabulary()
        self.number = {word: at for at, word in enumerate(self.words)}
        self.counts: Integers = np.bincount(self._spelling, minlength=len(self.words))
        self.is_english = "en" in corpus.langs

    def of_part(self, corpus: Corpus) -> "Glossary":
        """For the running text of some of the corpus's sentences. What is known of each word is the whole text's."""
        part = copy(self)
        part.corpus, part._spelling = corpus, np.asarray(corpus.spelling)
        part.names, part.is_content = self.names, self.is_content
        return part

    def tagged(self, *tags: str) -> Flags:
        """By token: whether it has one of these universal or treebank tags."""
        by_entry = np.array([row[_UPOS] in tags or row[_XPOS] in tags for row in self._entries], bool)
        is_tagged: Flags = by_entry[np.asarray(self.corpus.entry)]
        is_tagged[np.asarray(self.corpus.first)[:-1]] = False  # the empty token that opens a sentence
        return is_tagged

    def places(self, *tags: str) -> Flags:
        """By word of the running text: whether it starts with such a token."""
        word_at, has_tag = np.asarray(self.corpus.word_at), np.zeros(len(self._spelling), bool)
        starts_word = word_at[1::2] > word_at[:-1:2]
        has_tag[word_at[:-1:2][starts_word & self.tagged(*tags)]] = True
        return has_tag

    def share(self, *tags: str) -> Floats:
        """Of each word's uses, those that have such a tag."""
        return sums_by(self._spelling, self.places(*tags), len(self.words)) / np.maximum(self.counts, 1)

    @cached_property
    def _entries(self) -> list[list[str]]:
        text = as_bytes(self.corpus.entries)
        rows = (text[start:stop] for start, stop in pairwise(np.asarray(self.corpus.entry_offsets).tolist()))
        return list(json.loads(b"[%b]" % b",".join(rows)))

    @cached_property
    def forms(self) -> Counter[str]:
        """How often each token is spelled in each way."""
        forms: Counter[str] = Counter()
        for row, count in zip(self._entries, np.bincount(np.asarray(self.corpus.entry)).tolist(), strict=False):
            forms[row[0]] += count
        return forms

    @cached_property
    def nouns(self) -> Floats:
        return self.share("NOUN")

    @cached_property
    def names(self) -> Floats:
        return self.share("PROPN")

    @cached_property
    def is_content(self) -> Flags:
        is_empty = np.array([self.is_english and word.partition("'")[0] in EMPTY_WORDS for word in self.words], bool)
        return np.asarray((self.share(*_CONTENT) > 0.5) & ~is_empty)

    @cached_property
    def vectors(self) -> Floats:
        """Zeros where the meaning is unknown, as it is in any language but English."""
        rows = [meanings.meaning(word.removesuffix("'s")) * self.is_english for word in self.words]
        return meanings.vectors().take(np.array(rows, int), axis=0)
