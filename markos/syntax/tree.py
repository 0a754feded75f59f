"""A parsed sentence, in Universal Dependencies terms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

NO_HEAD = -1


class Word(NamedTuple):
    """One syntactic word: *don't* is two, and so is French *du*."""

    form: str
    upos: str
    xpos: str  # "" when unknown, like `feats`
    feats: str
    head: int  # an index into the sentence, or NO_HEAD for the root
    relation: str
    space_after: bool = True  # false inside a contraction
    continues: bool = False  # it is a later part of a multi-word token, as n't is
    written: str | None = None  # where not `form`: *du* is de, written "du", then le, written ""
    doubtful: bool = False  # the parser was unsure of its head or relation

    @property
    def spelling(self) -> str:
        return self.form if self.written is None else self.written

    @property
    def tag(self) -> str:
        return self.xpos or self.upos


class Tree:
    """Words in order, each pointing at its head. A node is a word's index."""

    __slots__ = ("words",)

    def __init__(self, words: list[Word]) -> None:
        self.words = words

    @property
    def text(self) -> str:
        return "".join(word.spelling + " " * word.space_after for word in self.words).rstrip(" ")

    @property
    def root(self) -> int:
        return next(node for node, word in enumerate(self.words) if word.head == NO_HEAD)

    def children(self) -> list[list[int]]:
        """Each node's dependents, in order."""
        children: list[list[int]] = [[] for _ in self.words]
        for node, word in enumerate(self.words):
            if word.head != NO_HEAD:
                children[word.head].append(node)
        return children

    def subtree(self, node: int) -> list[int]:
        """`node` and all that depends on it, each head before its dependents."""
        children = self.children()
        nodes = [node]
        for each in nodes:
            nodes += children[each]
        return nodes

    def is_sound(self) -> bool:
        """Whether the heads make one tree: a single root, and no cycle."""
        heads = [word.head for word in self.words]
        if heads.count(NO_HEAD) != 1 or min(heads) < NO_HEAD or max(heads) >= len(heads):
            return False
        return len(self.subtree(self.root)) == len(heads)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, node: int) -> Word:
        return self.words[node]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.words == other.words

    def __repr__(self) -> str:
        return f"Tree({self.text!r})"

    def _repr_svg_(self) -> str:
        from markos.syntax.drawing import svg

        return svg([self])

    def __str__(self) -> str:
        """An outline for the terminal: each word under its head, with its tag and relation."""
        children = self.children()
        rows = []
        pending = [(self.root, "", "")]
        while pending:
            node, branch, indent = pending.pop()
            word = self.words[node]
            rows.append(f"{branch}{word.form}  {word.tag} {word.relation}")
            for child in reversed(children[node]):
                fork, rail = ("└─ ", "   ") if child == children[node][-1] else ("├─ ", "│  ")
                pending.append((child, indent + fork, indent + rail))
        return "\n".join(rows)
