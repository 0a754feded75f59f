"""Finding different sentences that meet a request, widening only when the safer grafts run out."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from markos.errors import GaveUp, Impossible, Shortfall
from markos.generate import refusals
from markos.generate.drawing import Draw, Drawer, Stage, free_stage
from markos.generate.grammars import Grammars
from markos.generate.line import Line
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
        self._has_mass = not request.constraints()

    def __iter__(self) -> Iterator[Line]:
        return map(self.line, self.draws())

    def line(self, draw: Draw) -> Line:
        return Line.drawn(draw, self.grammars, self.request)

    def draws(self) -> Iterator[Draw]:
        refusals.check(self.grammars, self.request)
        for stage in self._stages():
            for draw in self.drawer.draws(stage):
                self._found += 1
                yield draw
        raise self._shortfall()

    def _stages(self) -> Iterator[Stage]:
        grammars, request, random = self.grammars, self.request, self.random
        if not request.constraints():
            yield from (free_stage(grammars.grammar(width.style), random, _PATIENCE) for width in self._widths)
            return
        # Where fitting sentences are common, drawing until one comes gives the chart's probabilities sooner.
        yield free_stage(grammars.grammar(request.style), random, _PATIENCE_BEFORE_CHART)
        for width in self._widths:
            if self._found or not width.only_adds_text:
                grammar, chart = grammars.chart(self._at(width), width.most_words)
                if chart.mass:
                    self._has_mass = True
                    yield Stage(grammar, chart.sampler(random), _PATIENCE_WITH_CHART, chart.brevity)

    def _at(self, width: Width) -> Request:
        return self.request._replace(style=width.style)

    def _shortfall(self) -> Shortfall:
        if not self._has_mass and not self._found:
            widest = self._widths[-1]
            grammar, _ = self.grammars.chart(self._at(widest), widest.most_words)
            return Impossible(refusals.conflict(grammar, self._at(widest)))
        if self.drawer.was_repeating:
            return Impossible(refusals.too_few(self.request, self._found))
        return GaveUp(refusals.gave_up(self.request, self._found, self.drawer.failed))
