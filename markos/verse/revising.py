"""Changing some of a poem, and keeping its form and its other lines."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from random import Random

from markos.generate.drawing import Drawer
from markos.generate.line import Line
from markos.generate.regrowing import Given, admitting, regrowing_grammars
from markos.generate.widening import ANY_SHAPE
from markos.verse.arranging import Arranger, Draft
from markos.verse.candidate import Part
from markos.verse.filling import Filled, sentences_of
from markos.verse.finder import Want
from markos.verse.poet import Poet, tell_of_near_rhymes
from markos.verse.scheme import ways_to_fill

_MOST_ALIKE = 0.6  # the share of its words
_REGROWTHS = 120  # that are drawn for the critic to choose from


class Revision:
    """Of the sentence that holds one line."""

    def __init__(self, poet: Poet, filled: Filled, line: int, unwanted: Collection[str], random: Random) -> None:
        """The line is to have none of the `unwanted` texts."""
        self._poet, self._filled, self._unwanted, self._random = poet, filled, unwanted, random
        self._line = line = poet.scheme.copies[line][0]
        self.span, self._part = next(each for each in sentences_of(filled) if line in each[0])
        self._without = tuple(None if part is self._part else part for part in filled)

    def redone(self, sentence: Line, locked: Collection[int]) -> Filled | None:
        """Only the line if that can be done, then the line and a neighbour, and last of all its whole sentence."""
        line, span = self._line, self.span
        unlike = frozenset(self._part.candidate.words) - {*self._poet.request.included}
        nodes = nodes_by_line(sentence, self._part)

        def regrown(lines: range) -> Filled | None:
            free = [node for at in lines for node in nodes[at - span.start]]
            return next(iter(self.regrown(sentence, free, lines, 1, unlike)), None)

        for lines in (range(line, line + 1), range(line, line + 2), range(line - 1, line + 1)):
            if {*lines} < {*span} and {*lines}.isdisjoint(locked) and (filled := regrown(lines)):
                return filled
        if not {*span}.isdisjoint(locked):
            return None
        # Changing its phrases keeps a hard rhyme or an included word, and is far quicker than a wider grammar.
        return self._replaced(unlike, may_widen=False) or regrown(span) or self._replaced(unlike, may_widen=True)

    def _replaced(self, unlike: frozenset[str], *, may_widen: bool) -> Filled | None:
        """It looks a little further, if what it finds first is nearly the old sentence."""
        best = None
        for _, draft in self._poet.attempts(self._without, self._is_new, self._random, unlike, may_widen=may_widen):
            best = draft or best
            if best and (may_widen or best.candidates[-1].share_among(unlike) <= _MOST_ALIKE):
                break
        if best:
            tell_of_near_rhymes(best, self._filled)
        return best.filled if best else None

    def _is_new(self, part: Part) -> bool:
        return all(line not in self._unwanted for line in part.lines)

    def regrown(
        self, sentence: Line, free: Collection[int], lines: range, count: int, unlike: frozenset[str] = frozenset()
    ) -> list[Filled]:
        """The best few poems in which only these nodes of these lines have changed."""
        poet, parts, drafts = self._poet, list[Part](), list[Draft]()
        near = poet.needs.rhymes_nearly(self._filled, [self.span])
        for more in self._regrowths(sentence, free, lines, near=near):
            known = {part.candidate.text for part in parts}
            parts += {part.candidate.text: part for part in more if part.candidate.text not in known}.values()
            arranger = Arranger(poet.scheme, poet.finder, {self.span: parts}, self._random, unlike, near=near)
            if len(drafts := arranger.drafts(self._without, count)) >= count:
                break
        for draft in drafts[:1]:
            tell_of_near_rhymes(draft, self._filled)
        return [draft.filled for draft in drafts[:count]]

    def _regrowths(self, sentence: Line, free: Collection[int], lines: range, *, near: bool) -> Iterator[list[Part]]:
        """From ever wider grammars."""
        poet, finder, shape = self._poet, self._poet.finder, self._poet.scheme.shape(self.span)
        given = Given(sentence.tree, set(free), ANY_SHAPE, sentence.origins, sentence.steps)
        drawer = Drawer(poet.grammars, admitting(given, poet.request), self._random)
        want = Want(one_of=poet.needs.rhymes_due(self._without, lines[-1], near=near))
        ways = ways_to_fill(shape)
        for grammar in regrowing_grammars(poet.grammars, given, drawer, finder.corpus):
            drawn = finder.drawn(dict.fromkeys(ways, _REGROWTHS // len(ways) + 8), want, self._random, grammar)
            for candidate in (each for some in drawn.values() for each in some):
                candidate.pattern = self._part.candidate.pattern
            parts = (each.broken(way) for whole, some in drawn.items() for each in some for way in ways[whole])
            yield [part for part in parts if part and self._changes_only(lines, part)]

    def _changes_only(self, lines: range, part: Part) -> bool:
        texts = zip(self.span, self._part.lines, part.lines, strict=True)
        keeps_others = all(old == new for at, old, new in texts if at not in lines)
        is_new = part.lines[self._line - self.span.start] not in self._unwanted
        return (
            keeps_others
            and is_new
            and (not self._poet.scheme.verses[0].initial or part.initials == self._part.initials)
        )


def nodes_by_line(sentence: Line, part: Part) -> list[range]:
    """The nodes of the sentence's tree on each of its lines."""
    starts, offset = [], 0
    for word in sentence.tree:
        starts.append(offset)
        offset += len(word.spelling) + word.space_after
    firsts = [sum(start < cut for start in starts) for cut in part.cuts]
    return [range(start, stop) for start, stop in pairwise(firsts)]
