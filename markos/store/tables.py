"""All that generating needs from a model, derived from its sentences."""

from __future__ import annotations

from collections import defaultdict
from itertools import count, pairwise
from typing import NamedTuple

from markos.corpus.corpus import Corpus
from markos.grammar.rules import Rules
from markos.text.copy_limit import CopyIndex
from markos.text.words import Span, bare


class Tables(NamedTuple):
    corpus: Corpus
    copies: CopyIndex
    rules: Rules  # of the default style

    @classmethod
    def of(cls, corpus: Corpus) -> Tables:
        from markos.store.default_rules import default_rules

        return cls(corpus, copy_index(corpus), default_rules(corpus))


def running_words(corpus: Corpus) -> bytes:
    """The corpus's words, packed as the copy limit compares them. Joining more text on changes no word's number."""
    import numpy as np

    numbers: dict[str, int] = defaultdict(count().__next__)
    by_spelling = np.array([numbers[bare(word)] for word in corpus.vocabulary()], np.int32)
    return bytes(by_spelling[np.asarray(corpus.spelling)].data)


def copy_index(corpus: Corpus, max_copy: int | None = None) -> CopyIndex:
    running = running_words(corpus)
    return CopyIndex.build(running, _sentence_spans(corpus), max_copy)


def _sentence_spans(corpus: Corpus) -> set[Span]:
    """In words: each sentence, with and without its loose ends, and those within it, as a post or a speech may hold."""
    import numpy as np

    from markos.corpus.arrays import starts_of

    first, word_at, offset = np.asarray(corpus.first), np.asarray(corpus.word_at), np.asarray(corpus.offset)
    cores = np.stack([first[:-1] + 1 + np.asarray(corpus.loose_before), first[1:] - np.asarray(corpus.loose_after)])
    stops = np.flatnonzero(np.isin(np.asarray(corpus.text).take(offset[:-1:2], mode="clip"), list(b".!?")))
    cuts = (first, np.union1d(first, cores), np.union1d(np.union1d(first, cores), stops))
    return {span for tokens in cuts for span in pairwise(word_at[starts_of(tokens)].tolist())}
