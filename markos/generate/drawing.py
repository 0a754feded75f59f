"""Drawing from one grammar until it stops giving new sentences that meet a request."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import exp
from random import Random
from typing import NamedTuple

from markos.errors import BadRequest
from markos.generate.blending import is_blend, texts_to_blend
from markos.generate.grammars import Grammars
from markos.generate.listing import all_sentences, every_rule
from markos.generate.request import Phrase, Request
from markos.generate.sampler import derive, repeating_patterns, unconstrained
from markos.grammar.derivation import Derivation
from markos.grammar.grammar import Grammar
from markos.grammar.rules import ROOT


class Draw(NamedTuple):
    """A sentence in its cheapest form. Most are thrown away before anything more is built."""

    text: str
    grammar: Grammar
    rules: list[int]
    packed: bytes  # its words, as the copy limit compares them

    def folded(self) -> Phrase:
        return self.grammar.folded(self.rules)

    def derivation(self) -> Derivation:
        return self.grammar.derivation(self.rules)


class Stage(NamedTuple):
    grammar: Grammar
    derive: Callable[[], list[int]]
    listing: Callable[[], list[list[int]] | None]  # see `all_sentences`
    patience: int  # how many failures in a row end it
    brevity: float = 0.0  # see `Chart`
    forgiven: int = sys.maxsize  # how many of the failures so far a success cancels


def seeded(seed: int | None) -> Random:
    if seed is not None and not isinstance(seed, int):
        raise BadRequest(f"--seed is a whole number, not {seed!r}.")
    return Random(None if seed is None else str(seed))  # as a number, -7 would be the same seed as 7


def free_stage(grammar: Grammar, random: Random, patience: int, of_a_pattern: int = 1) -> Stage:
    """Draws that know nothing of the request."""
    expand = repeating_patterns(unconstrained(grammar.rules, random), of_a_pattern)
    listing = partial(all_sentences, grammar, every_rule(grammar.rules), [ROOT])
    return Stage(grammar, partial(derive, expand, ROOT), listing, patience if grammar.rules.of(ROOT) else 0)


class Drawer:
    def __init__(self, grammars: Grammars, request: Request, random: Random) -> None:
        self.request, self.random = request, random
        self.is_wanted: Callable[[Draw], bool] | None = None
        self.seen: set[bytes] = set()
        self.has_found_all = True  # of the stages that were exhausted
        self.failed = 0  # the draws that ended stages
        self._max_copy, self._is_constrained = request.style.max_copy, bool(request.constraints())
        self._blended = texts_to_blend(grammars.mixture) if request.preference("blend") else None
        self._is_new = grammars.copies(self._max_copy).allows
        self._passes = grammars.last_guard(request.style).passes

    def draws(self, stage: Stage) -> Iterator[Draw]:
        failures = 0
        while failures < stage.patience:
            failures += 1
            if draw := self.accepted(stage.grammar, stage.derive(), stage.brevity):
                failures = max(failures - stage.forgiven, 0)
                yield draw
        self.failed += stage.patience

    def exhaust(self, stage: Stage) -> Iterator[Draw]:
        """The draws, and then every sentence that they missed, if the stage has few enough to list."""
        yield from self.draws(stage)
        listing = stage.listing() if self.has_found_all else None
        self.has_found_all = listing is not None
        for rules in self.random.sample(listing, len(listing)) if listing else ():
            if draw := self.accepted(stage.grammar, rules):
                yield draw

    def accepted(self, grammar: Grammar, rules: list[int], brevity: float = 0.0) -> Draw | None:
        """The sentence, if it is new and meets the request."""
        packed = grammar.packed(rules, once_each=self._max_copy != "off")
        if not packed or packed in self.seen or not self._is_new(packed, self._max_copy):
            return None
        if self._blended and not is_blend(self._blended.words_by_model(grammar, rules)):
            return None
        draw = Draw(grammar.text(rules), grammar, rules, packed)
        if self._is_constrained and not self.request.accepts(draw.text, draw.folded()):
            return None
        if not self._passes(draw.text):  # two harmless phrases can meet to make a number or a slur
            return None
        # Undo the chart's leaning toward short words, so that the probabilities are the model's own.
        if brevity and self.random.random() >= exp(brevity * (len(draw.text) - self.request.max_chars)):
            return None
        if self.is_wanted and not self.is_wanted(draw):
            return None
        self.seen.add(packed)
        return draw
