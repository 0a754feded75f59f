"""Finding what a tree has that is withheld, and the sentence that lies between its opening mentions and last links."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from markos.syntax.tree import NO_HEAD, Tree, Word
from markos.text.withheld.edges import core
from markos.text.withheld.guard import Withheld
from markos.text.words import Span

_NO_HEIR = ("ADP", "AUX", "CCONJ", "DET", "PART", "PUNCT", "SCONJ")


class Trimmed(NamedTuple):
    before: list[Word]  # with no heads
    core: Tree
    after: list[Word]

    def whole(self, core: Tree) -> Tree:
        """`core` again between the loose words, which hang from its root."""
        shift, root = len(self.before), len(self.before) + core.root
        inner = [word if word.head == NO_HEAD else word._replace(head=word.head + shift) for word in core]
        before, after = ([word._replace(head=root) for word in words] for words in (self.before, self.after))
        return Tree([*before, *inner, *after])


def nodes_in(tree: Tree, span: Span) -> range:
    """The nodes that touch a span of the tree's text."""
    starts = accumulate((len(word.spelling) + word.space_after for word in tree), initial=0)
    touching = [
        node
        for node, (word, start) in enumerate(zip(tree, starts, strict=False))
        if start < span[1] and span[0] < start + len(word.spelling)
    ]
    return range(touching[0], touching[-1] + 1)


def trimmed(tree: Tree, found: Sequence[Withheld]) -> Trimmed:
    """A parser often makes a loose word the head of others, so those get a new head."""
    untrimmed = Trimmed([], tree, [])
    kept = nodes_in(tree, core(tree.text, found)) if found else range(len(tree))
    if len(kept) == len(tree):
        return untrimmed
    words = list(tree.words)
    for node in reversed(tree.subtree(tree.root)):
        if node not in kept and not _hand_down(words, node, kept):
            return untrimmed
    inner = [words[node] for node in kept]
    inner = [word if word.head == NO_HEAD else word._replace(head=word.head - kept.start) for word in inner]
    before = [word._replace(relation="vocative") for word in words[: kept.start]]
    after = [word._replace(relation="dep") for word in words[kept.stop :]]
    return Trimmed(before, Tree(inner), after) if Tree(inner).is_sound() else untrimmed


def _hand_down(words: list[Word], loose: int, kept: range) -> bool:
    """Give a loose word's place to its largest dependent. False if the sentence can't do without it."""
    word, tree = words[loose], Tree(words)
    orphans = [node for node in kept if words[node].head == loose]
    heirs = [node for node in orphans if words[node].upos not in _NO_HEIR]
    if not heirs:
        has_subject = any(words[node].head == word.head and words[node].relation.startswith("nsubj") for node in kept)
        if (word.relation.startswith("nsubj") and not has_subject) or any(words[n].upos != "PUNCT" for n in orphans):
            return False
    heir = max(heirs, key=lambda node: len(tree.subtree(node)), default=word.head)
    for node in orphans:
        place = {"head": word.head, "relation": word.relation} if node == heir else {"head": heir}
        words[node] = words[node]._replace(**place)
    return True
