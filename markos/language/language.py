"""What the core asks of a language. These answers go by Universal Dependencies alone, and English overrides them."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from markos.language.site import Link, Site
from markos.language.universal import universal_sites
from markos.syntax.outline import Outline
from markos.syntax.tree import Tree, Word

UNKNOWN_MEANING = 0
_BY_RELATION = {
    "advcl": Link.ADVERBIAL_CLAUSE,
    "parataxis": Link.SIDE_BY_SIDE,
    "acl": Link.NOUN_CLAUSE,
    "ccomp": Link.COMPLEMENT_CLAUSE,
    "csubj": Link.SUBJECT_CLAUSE,
    "obl": Link.ADJUNCT,
    "appos": Link.ADJUNCT,
}


class Language:
    articles: frozenset[str] = frozenset()  # those that depend on the sound of the next word
    plain_conjunctions: frozenset[str] = frozenset()  # those that promise no contrast or cause
    speech_verbs: frozenset[str] = frozenset()
    has_critic = False  # and so graft weights that were fitted to its marks
    needs_lone_words = True  # false if a long text has enough safer sites

    def __init__(self, code: str) -> None:
        self.code = code

    def cast(self, trees: Iterable[Tree]) -> dict[str, str]:
        """What each name in a text stands for."""
        return {}

    def sites(self, outline: Outline, cast: dict[str, str]) -> Iterable[Site]:
        return universal_sites(outline, self.code)

    def meaning(self, word: str) -> int:
        """A folded word's row in `vectors`."""
        return UNKNOWN_MEANING

    def vectors(self) -> NDArray[np.float32]:
        """A unit vector for each meaning, and zeros for the unknown one."""
        return np.zeros((1, 1), np.float32)

    def always_capitalises(self, word: Word) -> bool:
        return self.code == "de" and word.upos == "NOUN"

    def links(self, outline: Outline) -> Iterator[tuple[int, Link]]:
        """Each stands at the node between its two parts, so a phrase holds it only by holding both."""
        for node, word in enumerate(outline.words):
            if node != outline.root and (link := self._link(outline, node)) is not None:
                start = outline.starts[node]
                has_marker = outline.relations[start] in ("cc", "mark", "case")
                at = start if has_marker else start - 1 if node > word.head else outline.stops[node]
                yield at if 0 <= at < len(outline.words) else node, link

    def _link(self, outline: Outline, node: int) -> Link | None:
        relation, head = outline.relations[node], outline.words[node].head
        if relation == "conj" and outline.is_joined(node):
            return self._joining(outline, node)
        if relation == "parataxis" and not self.speech_verbs.isdisjoint((outline.forms[node], outline.forms[head])):
            return Link.SPEECH_TAG
        if relation == "obl" and node < head and outline.is_mark[min(outline.stops[node], len(outline.words) - 1)]:
            return Link.FRONTED_ADJUNCT
        return _BY_RELATION.get(relation)

    def _joining(self, outline: Outline, node: int) -> Link:
        start, has_subject = outline.starts[node], bool(outline.dependents(node, "nsubj", "expl"))
        is_bare = not (has_subject or outline.dependents(node, "cc"))
        if not (is_bare or outline.forms[start] in self.plain_conjunctions) or outline.form(start - 1) == ";":
            return Link.CONTRAST
        return Link.AND_CLAUSE if has_subject else Link.AND_PREDICATE
