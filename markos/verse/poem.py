"""A poem, which knows its sentences and can give a new version of itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from markos.errors import BadRequest, GaveUp, Impossible
from markos.generate.asking import check_whole
from markos.generate.drawing import seeded
from markos.generate.grammars import Grammars
from markos.generate.line import Line
from markos.generate.request import Request
from markos.verse.filling import Filled, lines_of, sentences_of
from markos.verse.form import Form
from markos.verse.poet import Poet
from markos.verse.revising import Revision, nodes_by_line

MOST_ALTERNATIVES = 30
# Each theme has a grammar to build, so many poems share a few.
_THEMES, _MOST_ON_A_THEME = 8, 20


class LineNodes(NamedTuple):
    """Where the words of a poem's line are."""

    sentence: int  # an index into `Poem.sentences`
    nodes: range  # of that sentence's tree, punctuation included


class Poem(str):
    """A line of verse on each line, and a blank one between stanzas."""

    _poet: Poet
    _filled: Filled
    _rejected: frozenset[str]  # the lines that earlier versions had

    @classmethod
    def of(cls, poet: Poet, filled: Filled, rejected: frozenset[str] = frozenset()) -> Poem:
        lines = zip(poet.scheme.verses, lines_of(filled), strict=True)
        set_out = ("\n" * verse.opens_stanza + (_capitalised(text) if verse.initial else text) for verse, text in lines)
        poem = cls("\n".join(set_out))
        detached = {part: part._replace(candidate=part.candidate.detached()) for _, part in sentences_of(filled)}
        poem._poet, poem._filled, poem._rejected = poet, tuple(part and detached[part] for part in filled), rejected
        return poem

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    @property
    def lines(self) -> list[str]:
        return [line for line in self.split("\n") if line]

    @property
    def stanzas(self) -> list[list[str]]:
        return [stanza.split("\n") for stanza in self.split("\n\n")]

    @property
    def subject(self) -> str:
        """The word of the text that the poem is about."""
        return next(iter(self._poet.theme.subject.words), "")

    @cached_property
    def sentences(self) -> list[Line]:
        """In order, with a refrain each time that it comes."""
        grammars, request = self._poet.grammars, self._poet.request
        candidates = (part.candidate for _, part in sentences_of(self._filled))
        return [Line.derived(each.derive(), grammars, request, each.text) for each in candidates]

    @cached_property
    def nodes(self) -> list[LineNodes]:
        """For each of `lines`."""
        return [
            LineNodes(at, nodes)
            for at, (_, part) in enumerate(sentences_of(self._filled))
            for nodes in nodes_by_line(self.sentences[at], part)
        ]

    def copies(self, line: int) -> list[int]:
        """The lines that change when this one does: itself, or each place of its refrain."""
        return list(self._poet.scheme.copies[self._index(line)])

    def redo(self, line: int, *, locked: Iterable[int] = (), seed: int | None = None) -> Poem:
        """A new poem with another line here. Others of its sentence change only if they must, and never if `locked`."""
        line, kept = self._index(line), {copy for each in locked for copy in self.copies(each)}
        if line in kept:
            raise BadRequest("That line is locked, or a place of its refrain is. Unlock it, or redo another.")
        rejected = self._rejected | {lines_of(self._filled)[line]}
        revision = Revision(self._poet, self._filled, line, rejected, seeded(seed))
        if filled := revision.redone(self.sentences[self.nodes[line].sentence], kept):
            return Poem.of(self._poet, filled, rejected)
        remedy = (
            "Unlock the other lines of its sentence" if kept & {*revision.span} else "Redo the line that it rhymes with"
        )
        raise GaveUp(
            f"Found no other line that fits in place of {self.lines[line]!r}. {remedy}, or train on more text."
        )

    def regrowths(
        self,
        line: int,
        node: int,
        n: int = 5,
        *,
        keep: Iterable[int] = (),
        unlike: Iterable[str] = (),
        seed: int | None = None,
    ) -> list[Poem]:
        """Up to `n` poems, the best first, in which the line's part of the phrase headed by `node` has changed.

        Nodes are those of the line's sentence: see `nodes`. The new line is none of those in `unlike`.
        """
        line, keep = self._index(line), set(keep)
        check_whole("n", n, 1, MOST_ALTERNATIVES)
        at, nodes = self.nodes[line]
        if not isinstance(node, int) or node not in nodes:
            raise BadRequest(f"That line has the nodes from {nodes[0]} to {nodes[-1]} of its sentence, not {node!r}.")
        sentence, first = self.sentences[at], self.copies(line)[0]
        free = {*sentence.tree.subtree(node)}.intersection(nodes) - keep
        revision = Revision(self._poet, self._filled, line, {lines_of(self._filled)[line], *unlike}, seeded(seed))
        alternatives = revision.regrown(sentence, free, range(first, first + 1), n)
        return [Poem.of(self._poet, filled, self._rejected) for filled in alternatives]

    def regrow(self, line: int, node: int, *, keep: Iterable[int] = (), seed: int | None = None) -> Poem:
        """The best of the `regrowths`."""
        for poem in self.regrowths(line, node, 1, keep=keep, seed=seed):
            return poem
        raise Impossible("Nothing else in the text keeps the form there. Regrow a larger phrase, or redo the line.")

    def _index(self, line: int) -> int:
        count = len(self._filled)
        if not isinstance(line, int) or not -count <= line < count:
            raise BadRequest(f"A line is an index into poem.lines, from 0 to {count - 1}, not {line!r}.")
        return line % count


def poems(grammars: Grammars, form: Form, request: Request, count: int, random: Random) -> Iterator[Poem]:
    """Poems that have no sentence in common. `count` says only how often the theme should change."""
    form = form.spelling(request.preference("acrostic"))
    used: set[str] = set()
    while True:
        poet = Poet(grammars, form, request, random)
        for written in range(min(-(-count // _THEMES), _MOST_ON_A_THEME)):
            filled = poet.written(lambda part: part.candidate.text not in used, random)
            if not filled and written:
                break
            if not filled:
                raise GaveUp(
                    "Gave up on finding sentences that scan and rhyme together, though they may exist. "
                    "Train on more text, loosen --include or --avoid, or try a shorter form."
                )
            used.update(part.candidate.text for part in filled if part)
            yield Poem.of(poet, filled)


def _capitalised(line: str) -> str:
    return line[0].upper() + line[1:]
