"""Which words may end lines that rhyme, and how well they go together."""

from functools import lru_cache
from math import inf

from markos.language.english import sounds

# Merits: see `judging`.
_FOR_NEAR_RHYME, _FOR_SAME_ONSET = 7.0, 4.0


def exact_sound(word: str) -> str:
    """Nothing, for a word that is no use as a rhyme."""
    return "" if sounds.has_two_rhymes(word) else sounds.rhyme_of(word)


def near_sound(word: str) -> str:
    return "" if sounds.has_two_rhymes(word) else sounds.near_rhyme_of(word)


@lru_cache(1 << 16)
def worth_as_rhyme(word: str, others: tuple[str, ...]) -> float:
    """0 for a perfect rhyme with words of its `near_sound`, less for a poorer one, and -inf for no rhyme at all."""
    worth = 0.0
    for other in others:
        is_exact = sounds.rhyme_of(word) == sounds.rhyme_of(other)
        is_alike = not sounds.differ_before_rhyme(word, other)
        if is_alike and not (is_exact and sounds.rhymes(word, other)):
            return -inf
        worth -= _FOR_SAME_ONSET * is_alike + _FOR_NEAR_RHYME * (not is_exact) / len(others)
    return worth
