"""Drawing different sentences that meet a request, loosening the grafts only when the safer ones run out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import exp
from random import Random
from typing import Any, NamedTuple

from markos.errors import BadRequest, GaveUp, Impossible, Shortfall
from markos.generate import refusals
from markos.generate.grammars import LONGEST_WHOLE, Grammars
from markos.generate.line import Line, Nursery
from markos.generate.request import Request
from markos.generate.sampler import Expander, Speller, derive, unconstrained
from markos.grammar.grammar import ROOT, Style

# How many failures in a row end a stage.
_PATIENCE = 3000
_PATIENCE_BEFORE_CHART = 400
_PATIENCE_WITH_CHART = 500
_FOCUS, _WIDER_FOCUS = 20_000, 60_000  # the most words that a loosened grammar is built on, at first and then
_LOOSE, _LOOSEST = Style(0.05), Style(0.3, 0.02)


class Stage(NamedTuple):
    speller: Speller
    expand: Expander
    root: Callable[[], Any]
    patience: int
    brevity: float = 0.0  # see `Chart`


def seeded(seed: int | None) -> Random:
    if seed is not None and not isinstance(seed, int):
        raise BadRequest(f"--seed is a whole number, not {seed!r}.")
    return Random(None if seed is None else str(seed))  # as a number, -7 would be the same seed as 7


def free_stage(speller: Speller, random: Random, patience: int = _PATIENCE) -> Iterator[Stage]:
    if not speller.grammar.is_empty():
        yield Stage(speller, unconstrained(speller.grammar, random), lambda: ROOT, patience)


class Search:
    """An endless run of lines. When it can find no more, it raises a `Shortfall` that says why."""

    def __init__(self, grammars: Grammars, request: Request, random: Random) -> None:
        self.grammars, self.request, self.random = grammars, request, random
        self.is_wanted: Callable[[Line], bool] | None = None
        self.may_go_classic = True
        self.seen: set[bytes] = set()
        self._found = self._draws = 0
        self._repeats_itself = self._has_mass = True

    def __iter__(self) -> Iterator[Line]:
        refusals.check(self.grammars, self.request)
        for stage in self._stages():
            yield from self.draw(stage, Nursery(self.grammars, stage.speller, self.request))
        raise self._shortfall()

    def draw(self, stage: Stage, nursery: Nursery) -> Iterator[Line]:
        speller, expand, root, patience, brevity = stage
        request, seen, is_wanted = self.request, self.seen, self.is_wanted
        max_copy, is_constrained = request.style.max_copy, bool(request.constraints())
        is_new = self.grammars.copies(max_copy).allows
        failures: list[bytes] = []
        while len(failures) < patience:
            rules = derive(expand, root())
            packed = speller.packed(rules, once_each=max_copy != "off")
            if packed and packed not in seen and is_new(packed, max_copy):
                line = Line(speller.text(rules))
                line.nursery, line.rules = nursery, rules
                fits = not is_constrained or request.accepts(line, speller.folded(rules))
                if fits and brevity:  # undo the chart's leaning, so that the probabilities are the model's own
                    fits = self.random.random() < exp(brevity * (len(line) - request.max_chars))
                if fits and (is_wanted is None or is_wanted(line)):
                    seen.add(packed)
                    failures.clear()
                    self._found += 1
                    yield line
                    continue
            failures.append(packed)
        self._draws += patience
        self._repeats_itself = len(set(failures)) < patience / 2

    def _styles(self) -> list[Style]:
        asked = self.request.style
        is_demanding = bool(self.request.constraints()) or isinstance(asked.max_copy, int)
        looser = [_LOOSE, _LOOSEST] if is_demanding and self.may_go_classic else [_LOOSE]
        return [asked, *(style._replace(max_copy=asked.max_copy) for style in looser if style.loose > asked.loose)]

    def _stages(self) -> Iterator[Stage]:
        grammars, request, random = self.grammars, self.request, self.random
        styles = self._styles()
        if not request.constraints():
            for style in styles:
                yield from free_stage(grammars.speller(style), random)
            return
        # Where fitting sentences are common, drawing until one comes gives the chart's probabilities sooner.
        yield from free_stage(grammars.speller(request.style), random, _PATIENCE_BEFORE_CHART)
        self._has_mass = False
        for style, most_words in self._plan(styles):
            if most_words == _WIDER_FOCUS and not self._found:
                continue  # more text would bring more sentences of a kind that exists, seldom the first
            speller, chart = grammars.chart(request._replace(style=style), most_words)
            if chart.mass:
                self._has_mass = True
                yield Stage(
                    speller, chart.expander(random), partial(chart.root, random), _PATIENCE_WITH_CHART, chart.brevity
                )

    def _plan(self, styles: list[Style]) -> list[tuple[Style, int]]:
        """The grammars to chart, each with the most words that it is built on."""
        asked, *looser = styles
        plan = [(asked, LONGEST_WHOLE), *((style, _FOCUS) for style in looser[:1])]
        if len(self.grammars.corpus.spelling) > _FOCUS:
            plan += [(style, _WIDER_FOCUS) for style in looser[:1]]
        return plan + [(style, _FOCUS) for style in looser[1:]]

    def _shortfall(self) -> Shortfall:
        request = self.request
        if not self._has_mass and not self._found:
            style, most_words = self._plan(self._styles())[-1]
            loosest = request._replace(style=style)
            return Impossible(refusals.conflict(self.grammars.chart(loosest, most_words)[0], loosest))
        if self._repeats_itself:
            return Impossible(refusals.too_few(request, self._found))
        return GaveUp(refusals.gave_up(request, self._found, self._draws))
