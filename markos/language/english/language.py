"""English's answers to what the core asks."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from markos.language.english import lexicon, meanings
from markos.language.english.reference import cast_of
from markos.language.english.sites import english_sites
from markos.language.language import Language
from markos.language.site import Site
from markos.syntax.outline import Outline
from markos.syntax.tree import Tree, Word

_SENTENCES_TO_CHECK = 200


class English(Language):
    articles = lexicon.ARTICLES
    plain_conjunctions = lexicon.PLAIN_CONJUNCTIONS
    speech_verbs = lexicon.SAYING
    has_critic = True
    needs_lone_words = False

    def __init__(self, trees: Sequence[Tree] = ()) -> None:
        """The rules for sites read Penn Treebank tags, which the parsers give but a CoNLL-U file's `trees` may not."""
        super().__init__("en")
        verbs = [word.xpos for tree in trees[:_SENTENCES_TO_CHECK] for word in tree if word.upos in ("VERB", "AUX")]
        self._has_penn_tags = 2 * sum(tag.startswith(("VB", "MD")) for tag in verbs) >= len(verbs)

    def cast(self, trees: Iterable[Tree]) -> dict[str, str]:
        return cast_of(trees)

    def sites(self, outline: Outline, cast: dict[str, str]) -> Iterable[Site]:
        return english_sites(outline, cast) if self._has_penn_tags else super().sites(outline, cast)

    def meaning(self, word: str) -> int:
        return meanings.meaning(word)

    def vectors(self) -> NDArray[np.float32]:
        return meanings.vectors()

    def always_capitalises(self, word: Word) -> bool:
        return word.form == "I"
