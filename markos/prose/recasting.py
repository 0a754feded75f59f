"""A line with some of its words changed, which still knows its tree, steps and sources."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from markos.generate.line import Line
from markos.grammar.derivation import Derivation, Graft, Passage, SourceSentence
from markos.language.script import Rewording
from markos.syntax.tree import Tree

SCENE = "(scene)"  # the source of the names, pronouns and speech tags that a scene puts in


class Recast(Line):
    """Its derivation has the line before it as the pattern, and each edit as a graft. Few callers ever ask for it."""

    before: Line
    edits: Sequence[Rewording]

    @staticmethod
    def of(line: Line, edits: Sequence[Rewording]) -> Line:
        edits = sorted(edits, key=lambda edit: (edit.nodes.start, edit.nodes.stop))
        first, *others = _stretches(line.tree, edits)
        pieces = (Tree(list(edit.words)).text + after for edit, after in zip(edits, others, strict=True))
        text = first + "".join(pieces)
        if text == line:
            return line
        recast = Recast(text)
        recast.before, recast.edits, recast.grammars, recast.request = line, edits, line.grammars, line.request
        return recast

    @cached_property
    def derivation(self) -> Derivation:
        before = self.before
        whole = range(len(before.tree))
        pattern = SourceSentence(before.tree, whole, SCENE, -1, origins=before.origins, steps=before.steps)
        grafts = [Graft(Passage(pattern, edit.nodes), _donor(edit, -2 - at)) for at, edit in enumerate(self.edits)]
        return Derivation(Passage(pattern, whole), grafts, _stretches(before.tree, self.edits))


def _donor(edit: Rewording, number: int) -> Derivation:
    tree, whole = Tree(list(edit.words)), range(len(edit.words))
    return Derivation(Passage(SourceSentence(tree, whole, SCENE, number), whole), (), [tree.text])


def _stretches(tree: Tree, edits: Sequence[Rewording]) -> list[str]:
    """The text around the edits. The space after an edit's last node stays."""
    stretches, start, space = [], 0, ""
    for nodes in [*(edit.nodes for edit in edits), range(len(tree), len(tree))]:
        kept = tree.words[start : nodes.start]
        stretches.append(space + "".join([word.spelling + " " * word.space_after for word in kept]))
        start, space = nodes.stop, " " * (bool(nodes) and tree[nodes.stop - 1].space_after)
    return [*stretches[:-1], stretches[-1].rstrip(" ")]


def as_drawn(line: Line) -> Line:
    return line.before if isinstance(line, Recast) else line
