"""All that generating needs from a model, derived from its sentences."""

from __future__ import annotations

from collections import defaultdict
from itertools import count, pairwise
from typing import NamedTuple
from zlib import crc32

from markos.corpus.columns import start_of
from markos.corpus.corpus import Corpus
from markos.grammar.rules import Rules
from markos.text.copy_limit import ID_BYTES, CopyIndex
from markos.text.words import bare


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
    bounds = (int(corpus.word_at[start_of(token)]) * ID_BYTES for token in corpus.first)
    return CopyIndex.build(running, (crc32(running[start:stop]) for start, stop in pairwise(bounds)), max_copy)
