"""The models that are mixed. A single model is a mixture of one."""

from collections.abc import Sequence
from typing import NamedTuple

from markos.grammar.grammar import Grammar


class Mixture(NamedTuple):
    models: Sequence[int]  # by source
    shares: Sequence[float] = (1.0,)  # by model

    @property
    def is_mixed(self) -> bool:
        return len(self.shares) > 1

    def words_by_model(self, grammar: Grammar, chosen: Sequence[int]) -> list[int]:
        """How many words of a sentence each model gives."""
        counts = [0] * len(self.shares)
        for sentence, words in grammar.words_by_sentence(chosen).items():
            counts[self.models[grammar.corpus.source[sentence]]] += words
        return counts
