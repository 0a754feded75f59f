"""Which words are said aloud. A model keeps no paragraphs, so quotation marks have to tell."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags
from markos.corpus.corpus import Corpus
from markos.syntax.punctuation import is_punctuation
from markos.syntax.tree import Tree

_MARKS = frozenset("“”‘’\"'«»„「」『』")
_LONGEST_SPEECH = 25  # sentences with no mark among them


class Quotation(NamedTuple):
    opening: int  # the nodes of its marks
    closing: int


def quotations(tree: Tree) -> list[Quotation] | None:
    """None if one lies inside another, or is left open."""
    marks = [node for node, word in enumerate(tree.words) if word.form in _MARKS and is_punctuation(word)]
    if len(marks) % 2 or len({tree[node].form for node in marks[::2]}) > 1:
        return None
    found = list(map(Quotation, marks[::2], marks[1::2]))
    return found if all(closing > opening + 1 for opening, closing in found) else None


def spoken_nodes(tree: Tree, found: list[Quotation]) -> list[bool]:
    spoken = [False] * len(tree)
    for opening, closing in found:
        spoken[opening : closing + 1] = [True] * (closing + 1 - opening)
    return spoken


def within_speeches(corpus: Corpus) -> Flags:
    """By sentence: whether it comes after one that leaves a speech open, and before one that closes it."""
    closes, opens = np.asarray(corpus.quotes_before) > 0, np.asarray(corpus.quotes_after) > 0
    within = np.zeros(len(opens), bool)
    marked = np.flatnonzero(opens | closes)
    for first, last in pairwise(marked):
        if opens[first] and (closes[last] or opens[last]) and last - first <= _LONGEST_SPEECH:
            within[first + 1 : last] = True
    return within
