"""What a set of Stanza models must answer, whether it runs in Stanza's pipeline or is called directly."""

import functools
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from markos.syntax.tokens import Cut, Token
from markos.syntax.tree import NO_HEAD, Word

DOUBT_BELOW = 0.7  # about a tenth of the words in a novel

Analysis = list[list[Word]]  # a sentence: the words of each token


class Analyser(Protocol):
    def cuts(self, text: str) -> dict[int, Cut]:
        """The offsets at which tokens end."""

    def analyse(self, sentences: list[list[Token]]) -> list[Analysis]: ...


def analysed_word(form: str, upos: str, xpos: str, feats: str, head: int, relation: str, doubtful: bool) -> Word:
    """A word from Stanza's columns, in which heads count from 1 and `_` is nothing."""
    # Stanza chooses heads and relations apart, so they can disagree about which word is the root.
    relation = "root" if head == 0 else "dep" if relation == "root" else relation
    return Word(form, upos, "" if xpos == "_" else xpos, _in_order(feats), head + NO_HEAD, relation, doubtful=doubtful)


@functools.lru_cache(maxsize=4096)
def _in_order(feats: str) -> str:
    return "" if feats == "_" else "|".join(sorted(feats.split("|"), key=str.lower))


def is_doubtful(heads: ArrayLike, likeliest: ArrayLike, probabilities: ArrayLike) -> NDArray[np.bool_]:
    """For each word, whether its head was a second choice, or its head and relation were unlikely."""
    return np.not_equal(heads, likeliest) | np.less(probabilities, DOUBT_BELOW)
