"""Regrowing from a clicked word, and following the other words into the new sentence."""

from collections.abc import Collection
from typing import NamedTuple

from markos.errors import Impossible, Shortfall
from markos.generate.line import Line
from markos.syntax.tree import NO_HEAD


class Regrowth(NamedTuple):
    line: Line
    pins: list[int]  # nodes of the new line, like `fresh`
    fresh: list[int]


def regrow_near(line: Line, node: int, pins: Collection[int], seed: int) -> Regrowth:
    """Regrow the smallest phrase around `node` that can change."""
    while True:
        try:
            new = line.regrow(node, keep=pins, seed=seed)
        except Shortfall:
            node = line.tree[node].head
            if node == NO_HEAD:
                remedy = "Unpin a word" if pins else "Try another sentence"
                raise Impossible(f"Nothing else in the text fits there. {remedy}, or train on more text.") from None
        else:
            kept = new.kept
            fresh = sorted({*range(len(new.tree))} - {*kept.values()})
            return Regrowth(new, sorted(kept[pin] for pin in pins), fresh)
