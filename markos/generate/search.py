"""Finding different sentences that meet a request, widening only when the safer grafts run out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from markos.errors import GaveUp, Impossible, Shortfall
from markos.generate import refusals
from markos.generate.drawing import Draw, Drawer, Stage, free_stage
from markos.generate.grammars import LONGEST_WHOLE, Grammars
from markos.generate.line import Line
from markos.generate.listing import all_sentences
from markos.generate.request import Request
from markos.generate.widening import Width, widths

if TYPE_CHECKING:
    from markos.generate.subject import Subject

# How many failures in a row end a stage.
_PATIENCE = 3000
_PATIENCE_BEFORE_CHART, _DRAWS_WORTH_A_SENTENCE = 800, 25
_PATIENCE_WITH_CHART = 500


class Search:
    """An endless run of sentences. When it can find no more, it raises a `Shortfall` that says why."""

    def __init__(self, grammars: Grammars, request: Request, random: Random, *, may_go_classic: bool = True) -> None:
        self.grammars, self.request, self.random = grammars, request, random
        self.drawer = Drawer(grammars, request, random)
        self._widths = widths(request, len(grammars.corpus.spelling), may_go_classic=may_go_classic)
        self.of_a_pattern = 1  # see `Effort`
        self._found = 0
        self._has_mass = not request.constraints()

    def __iter__(self) -> Iterator[Line]:
        return map(self.line, self.draws())

    def line(self, draw: Draw) -> Line:
        return Line.drawn(draw, self.grammars, self.request)

    def draws(self, pick: Callable[[Iterator[Draw]], Iterator[Draw]] = iter) -> Iterator[Draw]:
        """`pick` puts the draws of each width in order, and gives them all before the next width is tried."""
        refusals.check(self.grammars, self.request)
        for draws in self._by_width():
            for draw in pick(draws):
                self._found += 1
                yield draw
        raise self._shortfall()

    @cached_property
    def subject(self) -> Subject | None:
        if not (about := self.request.preference("about")):
            return None
        from markos.generate.subject import Subject

        return Subject(self.grammars.glossary, about, self.request.forbids)

    def _by_width(self) -> Iterator[Iterator[Draw]]:
        exhaust = self.drawer.exhaust
        if self.subject:
            yield from self._on_subject(self.subject)
        if self.request.constraints():
            yield chain(self._before_chart(), chain.from_iterable(map(exhaust, self._charted(self._widths[:1]))))
            yield from map(exhaust, self._charted(self._widths[1:]))
        else:
            for width in self._widths:
                yield exhaust(free_stage(self.grammars.grammar(width.style), self.random, _PATIENCE, self.of_a_pattern))

    def _before_chart(self) -> Iterator[Draw]:
        """Where fitting sentences are common, drawing until one comes gives the chart's probabilities sooner."""
        stage = free_stage(
            self.grammars.grammar(self.request.style), self.random, _PATIENCE_BEFORE_CHART, self.of_a_pattern
        )
        for draw in self.drawer.draws(stage._replace(forgiven=_DRAWS_WORTH_A_SENTENCE)):
            # Of a longer text, the charts have only a sample.
            self.drawer.has_found_all &= len(self.grammars.corpus.spelling) <= LONGEST_WHOLE
            yield draw

    def _charted(self, widths: Iterable[Width]) -> Iterator[Stage]:
        """The stages that have a fitting sentence."""
        for width in widths:
            if self._found or not width.only_adds_text:
                grammar, chart = self.grammars.chart(self._at(width), width.most_words)
                if chart.mass:
                    self._has_mass = True
                    listing = partial(all_sentences, grammar, chart.options, chart.roots)
                    yield Stage(grammar, chart.sampler(self.random), listing, _PATIENCE_WITH_CHART, chart.brevity)

    def _on_subject(self, subject: Subject) -> Iterator[Iterator[Draw]]:
        """Circle by circle. Any sentence may follow these, so a subject never makes a search fail."""
        inner: frozenset[str] = frozenset()
        for circle in subject.circles():
            search = Search(self.grammars, self.request._replace(one_of=circle), self.random, may_go_classic=False)
            search.drawer.seen, search.drawer.is_wanted = self.drawer.seen, self.drawer.is_wanted
            for stage in search._charted(search._widths):
                draws = subject.nearest_first(search.drawer.draws(stage), self.random)
                if first := next(draws, None):
                    subject.tell(circle - inner)
                    yield chain([first], draws)
            inner = circle
        subject.tell(())

    def _shortfall(self) -> Shortfall:
        grammars, request = self.grammars, self.request
        if not (self._has_mass or self._found):
            widest = self._at(self._widths[-1])
            return Impossible(refusals.conflict(grammars.chart(widest, self._widths[-1].most_words)[0], widest))
        if self.drawer.has_found_all:
            return Impossible(refusals.too_few(request, self._found) + refusals.on_withheld(grammars, request))
        return GaveUp(refusals.gave_up(request, self._found, self.drawer.failed))

    def _at(self, width: Width) -> Request:
        return self.request._replace(style=width.style)
