"""A generated sentence, and how it came about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from markos.corpus.corpus import Corpus
from markos.corpus.frames import unfolding
from markos.grammar.grammar import Style
from markos.syntax.tree import NO_HEAD, Tree, Word

if TYPE_CHECKING:
    from markos.generate.grammars import Grammars
    from markos.generate.request import Request
    from markos.generate.sampler import Speller


class Origin(NamedTuple):
    source: str
    sentence: str
    model: int
    run: int = 0  # the same for words that stood side by side in the source


class Stretch(NamedTuple):
    """Words of a new sentence that came together from one source sentence."""

    text: str
    source: str  # the name of the text
    sentence: str
    model: int  # which of the mixed models, counting from 0
    start: int  # nodes of the new sentence's tree
    stop: int


class Nursery(NamedTuple):
    """What the lines of one search have in common."""

    grammars: Grammars
    speller: Speller
    request: Request
    inherited: Sequence[Origin] = ()  # by node of the sentence being varied, which is the corpus's last


class Line(str):
    """A sentence's text, which also knows its `tree`, its `steps` and its `sources`."""

    nursery: Nursery
    rules: list[int]

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    @property
    def word_places(self) -> list[int]:
        """Where in the corpus each word is from."""
        return self.nursery.speller.word_places(self.rules)

    @cached_property
    def _nodes(self) -> list[_Node]:
        return _grow(self.nursery.speller, iter(self.rules))

    @cached_property
    def tree(self) -> Tree:
        place = {id(node): at for at, node in enumerate(self._nodes)}
        words, offset = [], 0
        for at, node in enumerate(self._nodes):
            word = node.word
            spelling = self[offset : offset + len(word.spelling)]
            offset += len(spelling)
            is_joined = at + 1 < len(self._nodes) and self._nodes[at + 1].word.continues
            space_after = not is_joined and self[offset : offset + 1] in (" ", "")
            offset += space_after
            word = word._replace(form=spelling) if word.written is None else word._replace(written=spelling)
            words.append(word._replace(head=place[id(node.head)] if node.head else NO_HEAD, space_after=space_after))
        return Tree(words)

    @property
    def steps(self) -> list[str]:
        """The unfolding from (ROOT), one frame a step."""
        return unfolding(self.tree)

    @cached_property
    def origins(self) -> list[Origin]:
        """By node."""
        grammars, speller, _, inherited = self.nursery
        corpus = speller.corpus
        origins = []
        for run, group in groupby(enumerate(self._nodes), lambda pair: pair[1].token - pair[0]):
            tokens = [node.token for _, node in group]
            sentence = corpus.sentence_of(tokens[0])
            if inherited and sentence == len(corpus.source) - 1:
                places = (token - corpus.first[sentence] - 1 - corpus.quotes_before[sentence] for token in tokens)
                origins += [inherited[min(max(place, 0), len(inherited) - 1)] for place in places]
            else:
                source = corpus.source[sentence]
                model = grammars.mixture.models[source] if grammars.mixture else 0
                origins += [Origin(corpus.names[source], corpus.original(sentence), model, run)] * len(tokens)
        return origins

    @property
    def sources(self) -> list[Stretch]:
        """Which source sentence each stretch came from."""
        stretches, start = [], 0
        for origin, run in groupby(self.origins):
            stop = start + len(list(run))
            stretches.append(Stretch(Tree(self.tree.words[start:stop]).text, *origin[:3], start, stop))
            start = stop
        return stretches

    def detached(self) -> Line:
        """A copy that can still be regrown, but that doesn't keep its grammar, of many megabytes, alive."""
        light = Line(self)
        light.tree, light.origins = self.tree, self.origins
        grammars = self.nursery.grammars
        light.nursery, light.rules = Nursery(grammars, grammars.speller(Style()), self.nursery.request), []
        return light

    def _repr_svg_(self) -> str:
        """A notebook shows the sentence with its arcs."""
        return self.tree._repr_svg_()

    def regrow(self, node: int | Word, *, keep: int | Iterable[int] = (), seed: int | None = None) -> Line:
        """A new line in which the phrase headed by `node` has changed, except for the nodes to `keep`."""
        from markos.generate.varying import regrow

        return regrow(self, node, keep, seed)


class _Node:
    __slots__ = ("head", "token", "word")

    def __init__(self, token: int, word: Word) -> None:
        self.token, self.word = token, word
        self.head: _Node | None = None


def _grow(speller: Speller, rules: Iterator[int]) -> list[_Node]:
    """The nodes that one symbol yields. The top of a graft takes the head and relation of what it replaced."""
    corpus, grammar = speller.corpus, speller.grammar
    nodes: list[_Node] = []
    own: list[_Node] = []
    standing_for: dict[int, _Node] = {}
    graft: list[_Node] = []
    stop = 0
    for rule in rules:
        start = (int(grammar.start[rule]) + 1) // 2
        if graft:
            top, *marks = (node for node in graft if node.head is None)  # only an opener has a mark of its own
            head, relation = _place(corpus, stop, start)
            top.word = top.word._replace(head=head, relation=relation or top.word.relation)
            for mark in marks:
                mark.word = mark.word._replace(head=head)
            standing_for |= dict.fromkeys(range(stop, start), top)
            own += [top, *marks]
        stop = (int(grammar.stop[rule]) + 1) // 2
        stretch = [_Node(token, corpus.word(token)) for token in range(start, stop) if not corpus.is_opening(token)]
        standing_for |= {node.token: node for node in stretch}
        own += stretch
        graft = _grow(speller, rules) if grammar.placeholder[rule] else []
        nodes += stretch + graft
        if not grammar.rest[rule]:
            break
    for node in own:
        node.head = standing_for.get(node.word.head)
    return nodes


def _place(corpus: Corpus, start: int, stop: int) -> tuple[int, str]:
    """The head and relation of some tokens. Where there are none, an opener stands before a subject, under its verb."""
    if start < stop:
        word = next(word for word in map(corpus.word, range(start, stop)) if not start <= word.head < stop)
        return word.head, word.relation
    while (head := corpus.word(start).head) != NO_HEAD:
        start = head
    return start, ""
