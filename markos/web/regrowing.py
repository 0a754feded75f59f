"""Regrowing from a clicked word, and following the other words into the new sentence."""

from collections.abc import Collection
from typing import NamedTuple

from markos.errors import Impossible
from markos.generate.line import Line
from markos.syntax.tree import NO_HEAD
from markos.text.words import fold

_FIXED_WORD_SCORE = 10_000  # outweighs every chance likeness among the words that were free to change


class Regrowth(NamedTuple):
    line: Line
    pins: list[int]  # nodes of the new line, like `fresh`
    fresh: list[int]


def regrow_near(line: Line, node: int, pins: Collection[int], seed: int) -> Regrowth:
    """Regrow the smallest phrase around `node` that can change."""
    while True:
        try:
            new = line.regrow(node, keep=pins, seed=seed)
        except Impossible:
            node = line.tree[node].head
            if node == NO_HEAD:
                remedy = "Unpin a word" if pins else "Try another sentence"
                raise Impossible(f"Nothing else in the text fits there. {remedy}, or train on more text.") from None
        else:
            moved = follow(line, new, free=set(line.tree.subtree(node)) - set(pins))
            stayed = {after for before, after in moved.items() if line.origins[before] == new.origins[after]}
            fresh = [each for each in range(len(new.tree)) if each not in stayed]
            return Regrowth(new, sorted(moved[pin] for pin in pins if pin in moved), fresh)


def follow(old: Line, new: Line, free: Collection[int]) -> dict[int, int]:
    """Where each surviving node went: the best-scoring common subsequence, so that like words are told apart."""
    old_forms, new_forms = _forms(old), _forms(new)

    def score(before: int, after: int) -> int:
        if old_forms[before] != new_forms[after]:
            return 0
        same_origin = old.origins[before] == new.origins[after]
        same_relation = old.tree[before].relation == new.tree[after].relation
        return (1 + 2 * same_origin + same_relation) * (1 if before in free else _FIXED_WORD_SCORE)

    best = [[0] * (len(new_forms) + 1) for _ in range(len(old_forms) + 1)]
    for before in reversed(range(len(old_forms))):
        for after in reversed(range(len(new_forms))):
            paired = best[before + 1][after + 1] + score(before, after)
            best[before][after] = max(paired, best[before + 1][after], best[before][after + 1])

    moved = {}
    before = after = 0
    while best[before][after]:
        if best[before][after] == best[before + 1][after]:
            before += 1
        elif best[before][after] == best[before][after + 1]:
            after += 1
        else:
            moved[before] = after
            before, after = before + 1, after + 1
    return moved


def _forms(line: Line) -> list[str]:
    """A word that stays may still gain a capital, or turn from *a* to *an*."""
    return ["a" if form == "an" else form for form in (fold(word.form) for word in line.tree)]
