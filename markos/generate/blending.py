"""Blends: sentences that take a good part of their words from each of two texts."""

from collections import Counter
from collections.abc import Sequence

from markos.errors import BadRequest
from markos.generate.mixture import Mixture
from markos.grammar.grammar import Grammar

_FEWEST_WORDS, _LEAST_SHARE = 3, 0.3


def texts_to_blend(mixture: Mixture) -> Sequence[int]:
    """By source, which text it is: in a mix each model is one, and otherwise each source."""
    texts = mixture.models if mixture.is_mixed else range(len(mixture.models))
    if len(set(texts)) < 2:
        raise BadRequest("--blend needs two texts. Give --db twice, or mix two models.")
    return texts


def is_blend(grammar: Grammar, rules: Sequence[int], texts: Sequence[int]) -> bool:
    by_text: Counter[int] = Counter()
    for sentence, words in grammar.words_by_sentence(rules).items():
        by_text[texts[grammar.corpus.source[sentence]]] += words
    total = by_text.total()
    return sum(words >= _FEWEST_WORDS and words / total >= _LEAST_SHARE for words in by_text.values()) >= 2
