"""Blends: sentences that take a good part of their words from each of two texts."""

from collections.abc import Sequence

from markos.errors import BadRequest
from markos.generate.mixture import Mixture

_FEWEST_WORDS, _LEAST_SHARE = 3, 0.3


def texts_to_blend(mixture: Mixture) -> Mixture:
    """In a mix each model is one text, and otherwise each source is."""
    sources = len(mixture.models)
    if not mixture.is_mixed and sources < 2:
        raise BadRequest("--blend needs two texts. Give --db twice, or mix two models.")
    return mixture if mixture.is_mixed else Mixture(range(sources), [1 / sources] * sources)


def is_blend(words_by_text: Sequence[int]) -> bool:
    total = sum(words_by_text)
    return sum(words >= _FEWEST_WORDS and words / total >= _LEAST_SHARE for words in words_by_text) >= 2
