"""Where sentences end, judged without a parser from the two pieces on either side of a space."""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from markos.chain.arrays import Flags, Ints, number
from markos.chain.reading.tokens import CLOSERS, GLUE, STOPS, TITLES, split_piece

_UNSPACED_END = re.compile(r"([。！？]+[”’」』）]*)")
_STOPS = tuple(STOPS)
_LAST_CHARACTERS = frozenset(STOPS + CLOSERS)
_NEVER_FIRST = frozenset(",;:”»)]}" + STOPS)
# Below this share of capitalized pieces, a text's writer doesn't mark sentences with capitals.
_FEW_CAPITALS = 0.01


class _Ending(IntEnum):
    NEVER = 0
    BEFORE_CAPITAL = 1  # “Oh! my dear”; “Why?” she said
    ALWAYS = 2


def space_sentences(text: str) -> str:
    """Put a space after each sentence in a script that is written without them."""
    return _UNSPACED_END.sub(r"\1 ", text) if any(stop in text for stop in "。！？") else text


def sentence_breaks(pieces: Sequence[str], ids: Ints) -> Flags:
    """For each place in `ids`, which index the distinct `pieces`, whether a sentence ends after it."""
    ending = np.array([_ending(piece) if piece[-1:] in _LAST_CHARACTERS else 0 for piece in pieces], np.int8)[ids]
    initials, initial_ids = number([piece.lstrip("—-([")[:1] for piece in pieces])
    initial_ids = initial_ids[ids]
    lower = np.array([initial.islower() for initial in initials])[initial_ids]
    never_first = np.array([initial in _NEVER_FIRST for initial in initials])[initial_ids]
    if np.array([initial.isupper() for initial in initials])[initial_ids].mean() < _FEW_CAPITALS:
        lower[:] = False
    breaks: Flags = (ending == _Ending.ALWAYS) | ((ending == _Ending.BEFORE_CAPITAL) & ~np.roll(lower, -1))
    breaks &= ~np.roll(never_first, -1)
    return breaks


def _ending(piece: str) -> _Ending:
    unclosed = piece.rstrip(CLOSERS)
    if not unclosed.endswith(_STOPS):
        return _Ending.NEVER
    if unclosed != piece or not piece.endswith(".") or piece.endswith(".."):
        return _Ending.BEFORE_CAPITAL
    last = split_piece(piece)[-1]
    if last.strip(GLUE) == ".":
        return _Ending.ALWAYS
    is_initial = len(last) == len("J.")
    return _Ending.NEVER if last in TITLES or is_initial else _Ending.BEFORE_CAPITAL
