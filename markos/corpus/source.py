"""A parsed text: the durable part of a model."""

from collections.abc import Sequence
from typing import NamedTuple

from markos.syntax.tree import Tree


class Source(NamedTuple):
    name: str
    lang: str
    digest: str  # of the text, so that it is never added twice
    trees: Sequence[Tree]
