"""How likely sentences are."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from markos.chain.counting.contents import ChainContents
from markos.chain.counting.estimate import Estimate
from markos.chain.reading.settings import Query
from markos.chain.reading.tokens import END_NAME, START_NAME
from markos.chain.reading.vocabulary import END, START, UNKNOWN, Item

_LARGEST_POWER = 308  # of ten, that a float holds


class Score(NamedTuple):
    log10: float  # of the probability of the items and then the end
    items: Sequence[Item]
    unknown: int  # how many items are outside the vocabulary
    unseen: str | None  # the first n-gram whose probability is 0, if any

    @property
    def perplexity(self) -> float:
        return perplexity([self])


def perplexity(scores: Sequence[Score]) -> float:
    """10 ^ (−log10 P / N), where N counts the items and each sentence's end."""
    power = -sum(score.log10 for score in scores) / sum(len(score.items) + 1 for score in scores)
    return math.pow(10, power) if power < _LARGEST_POWER else math.inf


def score_all(contents: ChainContents, estimate: Estimate, queries: Sequence[Query]) -> list[Score]:
    if not queries:
        return []
    sentences = [contents.items(query) for query in queries]
    ids = np.array([each for items in sentences for each in (START, *contents.vocabulary.encode(items), END)])
    starts = np.flatnonzero(ids == START)
    with np.errstate(divide="ignore"):
        logs = np.log10(estimate.probabilities(ids))
    totals, unknown = np.add.reduceat(logs, starts).tolist(), np.add.reduceat(ids == UNKNOWN, starts).tolist()
    scores = []
    for items, start, total, strangers in zip(sentences, starts.tolist(), totals, unknown, strict=True):
        unseen = None
        if total == -math.inf:
            stop = int(logs[start : start + len(items) + 2].argmin()) + 1
            gram = [START_NAME, *items, END_NAME][max(stop - contents.counts.order - 1, 0) : stop]
            unseen = contents.settings.show(gram)
        scores.append(Score(total, items, strangers, unseen))
    return scores
