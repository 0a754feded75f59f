"""A derivation: a pattern and its grafts. A sentence's text, tree, sources and steps are all read from it.

This is data-oriented parsing run forward (Scha 1990; Bod 1992): a new tree is put together from fragments of a
treebank's trees, by substituting one at an open site of another.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markos.corpus.corpus import CAPITAL
from markos.syntax.tree import NO_HEAD, Tree, Word

_AFTER_CAPITAL = re.compile(CAPITAL + "+(.?)(?=(.?))")


class Origin(NamedTuple):
    """Where a word came from."""

    source: str
    sentence: str
    model: int
    run: int = 0  # the same for words that stood side by side in the source
    span: tuple[int, int] = (0, 0)  # the word's characters in `sentence`


@dataclass(frozen=True)
class SourceSentence:
    tree: Tree  # with its quotes closed, and its punctuation between phrases
    own: range  # the nodes that are not added quotes
    source: str
    number: int  # in the whole text
    model: int = 0  # which of the mixed models
    # Of a generated sentence that is being regrown:
    origins: Sequence[Origin] = ()  # by node
    steps: Sequence[str] = ()

    @cached_property
    def text(self) -> str:
        return Tree(self.tree.words[self.own.start : self.own.stop]).text

    def span_of(self, node: int) -> tuple[int, int]:
        """A node's characters in `text`. An added quote has none."""
        if node not in self.own:
            return 0, 0
        start = sum(len(word.spelling) + word.space_after for word in self.tree.words[self.own.start : node])
        return start, start + len(self.tree[node].spelling)


class Passage(NamedTuple):
    sentence: SourceSentence
    nodes: range

    def __repr__(self) -> str:
        return repr(Tree(self.sentence.tree.words[self.nodes.start : self.nodes.stop]).text)


class Graft(NamedTuple):
    site: Passage
    donor: Derivation | None  # None if the site is only left out
    is_classic: bool = False  # the donor is just another frame of the site's placeholder

    @property
    def is_excerpt(self) -> bool:
        """Whether the donor is a clause of the site itself, which now stands alone."""
        if self.donor is None or self.is_classic:
            return False
        (sentence, nodes), site = self.donor.pattern, self.site
        return sentence.number == site.sentence.number and {*nodes} < {*site.nodes}


@dataclass(slots=True, eq=False)
class Node:
    """A word of a new sentence, and where it stood in its own."""

    sentence: SourceSentence
    place: int
    word: Word
    head: Node | None = None


class Derivation(NamedTuple):
    """A donor is a derivation too, since a long one takes grafts of its own."""

    pattern: Passage
    grafts: Sequence[Graft]
    stretches: Sequence[str]  # the pattern's text around its sites, with CAPITAL marks

    def __repr__(self) -> str:
        return "\n".join([self.text, f"  pattern {self.pattern}", *self._graft_lines("  ")])

    def _graft_lines(self, indent: str) -> Iterator[str]:
        for site, donor, _ in self.grafts:
            yield f"{indent}{site} → {donor.pattern if donor else 'nothing'}"
            yield from donor._graft_lines(indent + "  ") if donor else ()

    @property
    def text(self) -> str:
        """Spaces and capitals belong to the place, so they outlast any graft."""
        return capitalised(self._marked())

    def _marked(self) -> str:
        pieces = [self.stretches[0]]
        for graft, after in zip(self.grafts, self.stretches[1:], strict=True):
            pieces += [graft.donor._marked() if graft.donor else "", after]
        return "".join(pieces)

    def nodes(self) -> list[Node]:
        """In order. The top of a graft takes the head and relation of what it replaced."""
        sentence, span = self.pattern
        nodes: list[Node] = []
        own: list[Node] = []  # those whose heads are nodes of the pattern
        standing_for: dict[int, Node] = {}

        def keep(start: int, stop: int) -> None:
            kept = [Node(sentence, place, sentence.tree[place]) for place in range(start, stop)]
            standing_for.update({node.place: node for node in kept})
            own.extend(kept)
            nodes.extend(kept)

        start = span.start
        for site, donor, _ in self.grafts:
            keep(start, site.nodes.start)
            start = site.nodes.stop
            if donor:
                grafted = donor.nodes()
                top, *marks = (node for node in grafted if node.head is None)  # only an opener has a mark of its own
                head, relation = _attachment(site)
                top.word = top.word._replace(head=head, relation=relation or top.word.relation)
                for mark in marks:
                    mark.word = mark.word._replace(head=head)
                standing_for.update(dict.fromkeys(site.nodes, top))
                own += [top, *marks]
                nodes += grafted
        keep(start, span.stop)
        for node in own:
            node.head = standing_for.get(node.word.head)
        return nodes


def _attachment(site: Passage) -> tuple[int, str]:
    """A site's head and relation. An empty one is the place for an opener, which goes under the main verb."""
    tree = site.sentence.tree
    top = next((tree[node] for node in site.nodes if tree[node].head not in site.nodes), None)
    return (top.head, top.relation) if top else (tree.root, "")


def tree_of(nodes: Sequence[Node], text: str) -> Tree:
    """The tree of a derivation's nodes, spelled and spaced as in its text."""
    place = {node: at for at, node in enumerate(nodes)}
    words, offset = [], 0
    for at, node in enumerate(nodes):
        word = node.word
        spelling = text[offset : offset + len(word.spelling)]
        offset += len(spelling)
        is_joined = at + 1 < len(nodes) and nodes[at + 1].word.continues
        space_after = not is_joined and text[offset : offset + 1] in (" ", "")
        offset += space_after
        form, written = (spelling, None) if word.written is None else (word.form, spelling)
        head = place[node.head] if node.head else NO_HEAD
        words.append(Word(form, *word[1:4], head, word.relation, space_after, word.continues, written, word.doubtful))
    return Tree(words)


def capitalised(marked: str) -> str:
    return _AFTER_CAPITAL.sub(_capital, marked)


def _capital(found: re.Match[str]) -> str:
    letter, following = found.groups()
    capital = letter.upper()
    # A name such as iPhone keeps its own spelling.
    return capital if len(capital) == 1 and not following.isupper() else letter
