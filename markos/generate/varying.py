"""Variations: sentences with the shape of the user's own."""

from collections.abc import Iterator, Sequence
from random import Random

from markos.errors import BadRequest, Impossible
from markos.generate.grammars import Grammars
from markos.generate.line import Line
from markos.generate.regrowing import GIVEN, Given, regrowths
from markos.generate.request import Phrase, Request
from markos.generate.widening import SAME_SHAPE
from markos.generate.wishes import MOST_WORDS
from markos.syntax.outline import Outline
from markos.syntax.tree import Tree
from markos.text.text import Text
from markos.text.words import fold, words


def tree_of(sentence: str | Tree, lang: str, parser: str | None) -> Tree:
    if isinstance(sentence, Tree | Line):
        return sentence.tree if isinstance(sentence, Line) else sentence
    if not isinstance(sentence, str) or not 1 <= len(words(sentence)) <= MOST_WORDS:
        raise BadRequest(f"Give one sentence to vary, of 1 to {MOST_WORDS} words.")
    from markos.syntax.parsing import parse
    from markos.text.characters import tidy

    return parse([Text(GIVEN, [" ".join(tidy(sentence).split())], lines=True)], lang=lang, parser=parser)[0][0]


def vary(grammars: Grammars, tree: Tree, keep: Sequence[Phrase], request: Request, random: Random) -> Iterator[Line]:
    """Sentences of the same shape, with the words to `keep` where they were."""
    found = 0
    for derivation in regrowths(grammars, Given(tree, _free_nodes(tree, keep), SAME_SHAPE), request, random):
        found += 1
        yield Line.derived(derivation, grammars, request)
    count = f"only {found:,}" if found else "no"
    raise Impossible(f"This model has {count} variations of that sentence. Keep fewer words, or train on more text.")


def _free_nodes(tree: Tree, keep: Sequence[Phrase]) -> list[int]:
    outline = Outline(tree)
    folded = [fold(word) for word in outline.written]
    kept = {word for phrase in keep for word in phrase}
    if missing := kept - {*folded, *outline.forms}:
        raise BadRequest(f"--keep {min(missing)!r} is not a word of the sentence. Check its spelling.")
    before = outline.words_before
    return [
        node
        for node, form in enumerate(outline.forms)
        if form not in kept and kept.isdisjoint(folded[before[node] : before[node + 1]])
    ]
