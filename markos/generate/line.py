"""A generated sentence, and how it came about."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from markos.errors import BadRequest, Impossible
from markos.generate.asking import check_whole
from markos.generate.drawing import Draw, seeded
from markos.generate.grammars import Grammars
from markos.generate.request import Request
from markos.generate.wishes import one_or_many
from markos.grammar.derivation import Derivation, Node, Origin, tree_of
from markos.syntax.tree import Tree, Word

if TYPE_CHECKING:
    from markos.generate.regrowing import Given

# A regrown phrase may change the sentence's length and lose an included word, but these still hold.
_HELD = ("--avoid", "--avoid-letters", "--max-chars", "--start", "--end", "--rhyme")
_MOST_REPLACEMENTS = 1000


class Stretch(NamedTuple):
    """Words of a new sentence that came together from one source sentence."""

    text: str
    source: str  # the name of the text
    sentence: str
    model: int  # which of the mixed models, counting from 0
    start: int  # nodes of the new sentence's tree
    stop: int


class Line(str):
    """A sentence's text, which also knows its `derivation`, and from that its `tree`, `steps` and `sources`."""

    grammars: Grammars
    request: Request
    draw: Draw  # only of a line that was `drawn`

    @classmethod
    def drawn(cls, draw: Draw, grammars: Grammars, request: Request) -> Line:
        line = cls(draw.text)
        line.draw, line.grammars, line.request = draw, grammars, request
        return line

    @classmethod
    def derived(cls, derivation: Derivation, grammars: Grammars, request: Request, text: str = "") -> Line:
        """A `text` may differ from the derivation's in case and punctuation, character for character."""
        line = cls(text or derivation.text)
        line.derivation, line.grammars, line.request = derivation, grammars, request
        return line

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    @cached_property
    def derivation(self) -> Derivation:
        return self.draw.derivation()

    @cached_property
    def _nodes(self) -> list[Node]:
        return self.derivation.nodes()

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self._nodes, self)

    @cached_property
    def steps(self) -> list[str]:
        """The unfolding from (ROOT), one frame or graft a step."""
        from markos.grammar.steps import steps_of

        return steps_of(self.derivation)

    @cached_property
    def origins(self) -> list[Origin]:
        """By node."""
        runs = groupby(enumerate(self._nodes), lambda pair: (pair[1].sentence.number, pair[1].place - pair[0]))
        return [_origin(node, run) for run, (_, nodes) in enumerate(runs) for _, node in nodes]

    @property
    def sources(self) -> list[Stretch]:
        """Which source sentence each stretch came from."""
        stretches, start = [], 0
        for origin, run in groupby(self.origins, lambda origin: origin._replace(span=(0, 0))):
            stop = start + len(list(run))
            text = Tree(self.tree.words[start:stop]).text
            stretches.append(Stretch(text, origin.source, origin.sentence, origin.model, start, stop))
            start = stop
        return stretches

    @property
    def kept(self) -> dict[int, int]:
        """Where each node that stayed from the pattern now is. A regrown line's pattern is the line before it."""
        pattern = self.derivation.pattern.sentence
        stayed = ((node.place, at) for at, node in enumerate(self._nodes) if node.sentence is pattern)
        return {place - pattern.own.start: at for place, at in stayed if place in pattern.own}

    def _repr_svg_(self) -> str:
        """A notebook shows the sentence with its arcs."""
        return self.tree._repr_svg_()

    def regrow(self, node: int | Word, *, keep: int | Iterable[int] = (), seed: int | None = None) -> Line:
        """A new line in which the phrase headed by `node` has changed, except for the nodes to `keep`."""
        from markos.generate.regrowing import regrowths

        node, given, request = self._to_regrow(node, keep)
        for derivation in regrowths(self.grammars, given, request, seeded(seed), node):
            return Line.derived(derivation, self.grammars, request)
        raise Impossible(
            f"Nothing else in the text fits at {self.tree[node].form!r}. Regrow a larger phrase, or keep fewer words."
        )

    def replacements(
        self,
        node: int | Word,
        n: int = 5,
        *,
        keep: int | Iterable[int] = (),
        unlike: str | Iterable[str] = (),
        seed: int | None = None,
    ) -> list[Line]:
        """Up to `n` new lines, the best first, none of them in `unlike`.

        They change the phrase headed by `node`, or the nearest larger one if too little fits there.
        """
        from markos.generate.replacing import replacements

        check_whole("n", n, 1, _MOST_REPLACEMENTS)
        node, given, request = self._to_regrow(node, keep)
        found = replacements(self.grammars, given, request, seeded(seed), node, n, {*one_or_many(unlike)})
        return [Line.derived(derivation, self.grammars, request) for derivation in found]

    def _to_regrow(self, node: int | Word, keep: int | Iterable[int]) -> tuple[int, Given, Request]:
        from markos.generate.regrowing import Given
        from markos.generate.widening import PHRASES

        tree = self.tree
        if isinstance(node, Word):
            node = next((at for at, word in enumerate(tree) if word is node), -1)
        kept = set(keep) if isinstance(keep, Iterable) else {keep}
        if not all(isinstance(each, int) and 0 <= each < len(tree) for each in (node, *kept)):
            raise BadRequest(f"A node is a word's place in line.tree, from 0 to {len(tree) - 1}.")
        given = Given(tree, {*range(len(tree))} - kept, PHRASES, self.origins, self.steps)
        surprise = tuple(each for each in self.request.preferences if each[0] == "surprise")
        return node, given, self.request.only(_HELD)._replace(preferences=surprise)


def _origin(node: Node, run: int) -> Origin:
    sentence = node.sentence
    if sentence.origins:
        return sentence.origins[min(max(node.place - sentence.own.start, 0), len(sentence.origins) - 1)]
    return Origin(sentence.source, sentence.text, sentence.model, run, sentence.span_of(node.place))
