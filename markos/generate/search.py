"""Finding different sentences that meet a request, widening only when the safer grafts run out."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random

from markos.errors import GaveUp, Impossible
from markos.generate import refusals
from markos.generate.drawing import Draw, Drawer, Stage, free_stage
from markos.generate.grammars import LONGEST_WHOLE, Grammars
from markos.generate.line import Line
from markos.generate.listing import all_sentences
from markos.generate.request import Request
from markos.generate.widening import Width, widths

# How many failures in a row end a stage.
_PATIENCE = 3000
_PATIENCE_BEFORE_CHART = 400
_PATIENCE_WITH_CHART = 500


class Search:
    """An endless run of sentences. When it can find no more, it raises a `Shortfall` that says why."""

    def __init__(self, grammars: Grammars, request: Request, random: Random, *, may_go_classic: bool = True) -> None:
        self.grammars, self.request, self.random = grammars, request, random
        self.drawer = Drawer(grammars, request, random)
        self._widths = widths(request, len(grammars.corpus.spelling), may_go_classic=may_go_classic)
        self._found = 0

    def __iter__(self) -> Iterator[Line]:
        return map(self.line, self.draws())

    def line(self, draw: Draw) -> Line:
        return Line.drawn(draw, self.grammars, self.request)

    def draws(self) -> Iterator[Draw]:
        refusals.check(self.grammars, self.request)
        for draw in self._all_draws():
            self._found += 1
            yield draw

    def _all_draws(self) -> Iterator[Draw]:
        grammars, request, drawer = self.grammars, self.request, self.drawer
        if request.preference("about"):
            yield from self._draws_on_subject()
        if request.constraints():
            # Where fitting sentences are common, drawing until one comes gives the chart's probabilities sooner.
            yield from drawer.draws(free_stage(grammars.grammar(request.style), self.random, _PATIENCE_BEFORE_CHART))
            if self._found and len(grammars.corpus.spelling) > LONGEST_WHOLE:
                drawer.has_found_all = False  # the charts have only a sample of this text
        has_stage = False
        for stage in self._charted_stages() if request.constraints() else self._free_stages():
            has_stage = True
            yield from drawer.exhaust(stage)
        if not (has_stage or self._found):
            widest = self._widths[-1]
            grammar, _ = grammars.chart(self._at(widest), widest.most_words)
            raise Impossible(refusals.conflict(grammar, self._at(widest)))
        if drawer.has_found_all:
            raise Impossible(refusals.too_few(request, self._found) + refusals.on_withheld(grammars, request))
        raise GaveUp(refusals.gave_up(request, self._found, drawer.failed))

    def _draws_on_subject(self) -> Iterator[Draw]:
        """Circle by circle. Any sentence may follow these, so a subject never makes a search fail."""
        from markos.generate.subject import Subject

        subject = Subject(self.grammars.glossary, self.request.preference("about"), self.request.forbids)
        inner: frozenset[str] = frozenset()
        for circle in subject.circles():
            search = Search(self.grammars, self.request._replace(one_of=circle), self.random, may_go_classic=False)
            search.drawer.seen, search.drawer.is_wanted = self.drawer.seen, self.drawer.is_wanted
            for stage in search._charted_stages():
                for draw in subject.nearest_first(search.drawer.draws(stage), self.random):
                    subject.tell(circle - inner)
                    yield draw
            inner = circle
        subject.tell(())

    def _free_stages(self) -> Iterator[Stage]:
        return (free_stage(self.grammars.grammar(width.style), self.random, _PATIENCE) for width in self._widths)

    def _charted_stages(self) -> Iterator[Stage]:
        """Those that have a fitting sentence."""
        for width in self._widths:
            if self._found or not width.only_adds_text:
                grammar, chart = self.grammars.chart(self._at(width), width.most_words)
                if chart.mass:
                    listing = partial(all_sentences, grammar, chart.options, chart.roots)
                    yield Stage(grammar, chart.sampler(self.random), listing, _PATIENCE_WITH_CHART, chart.brevity)

    def _at(self, width: Width) -> Request:
        return self.request._replace(style=width.style)
