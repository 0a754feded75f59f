"""What sentences are drawn from: a corpus, with the grammars and charts built on it so far."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from markos.generate.request import Request
from markos.generate.sampler import Speller
from markos.grammar.corpus import Corpus
from markos.grammar.grammar import Grammar, Style
from markos.grammar.tables import copy_index
from markos.text.copy_limit import ID_BYTES, SHORTEST_RUN, CopyIndex, MaxCopy, pack

if TYPE_CHECKING:
    from markos.generate.chart import Chart


LARGEST_SAMPLE = 250_000  # words: of a longer text, only the default and classic grammars use it all


class Mixture(NamedTuple):
    models: Sequence[int]  # by source
    shares: Sequence[float]  # by model


class Stock:
    def __init__(
        self, corpus: Corpus, copies: CopyIndex, default: Grammar | None = None, mixture: Mixture | None = None
    ) -> None:
        self.corpus, self.mixture = corpus, mixture
        self._copies, self._default = copies, default
        self._text, self._running = bytes(corpus.text), bytes(copies.running)
        self.speller = lru_cache(4)(self._speller)
        self.chart = lru_cache(6)(self._chart)
        self.copies = lru_cache(2)(self._copies_for)

    @cached_property
    def vocabulary(self) -> list[str]:
        return self.corpus.vocabulary()

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.vocabulary)

    def has_phrase(self, phrase: Sequence[str]) -> bool:
        """Whether these known words stand together anywhere in the text."""
        packed, spelled = pack(map(self.vocabulary.index, phrase)), bytes(self.corpus.spelling)
        at = spelled.find(packed)
        while at > 0 and at % ID_BYTES:
            at = spelled.find(packed, at + 1)
        return at >= 0

    def _copies_for(self, max_copy: MaxCopy) -> CopyIndex:
        is_tighter = isinstance(max_copy, int) and max_copy < SHORTEST_RUN
        return copy_index(self.corpus, int(max_copy or 0)) if is_tighter else self._copies

    def _speller(self, style: Style, focus: tuple[Request, int] | None = None) -> Speller:
        """A grammar, ready to spell. With a `focus`, it has only so many words, chosen to suit a request."""
        if self._default and style == Style() and not focus:
            return self._spelling(self._default)
        from markos.generate.mixing import balanced
        from markos.generate.scope import scope_for
        from markos.grammar.grafting import build_grammar

        is_too_long = len(self.corpus.spelling) > LARGEST_SAMPLE and style.classic < 1
        sample = focus or ((Request(), LARGEST_SAMPLE) if is_too_long else None)
        speller = self._spelling(build_grammar(self.corpus, style, scope_for(self.corpus, self.mixture, sample)))
        if self.mixture and not focus:
            return self._spelling(balanced(speller, self.mixture, self.copies(style.max_copy), style.max_copy))
        return speller

    def _spelling(self, grammar: Grammar) -> Speller:
        return Speller(self.corpus, grammar, self._text, self._running)

    def _chart(self, request: Request, most_words: int) -> tuple[Speller, Chart]:
        from markos.generate.charting import chart_for

        if len(self.corpus.spelling) > most_words:
            speller = self.speller(request.style, (request, most_words))
        else:
            speller = self.speller(request.style)
        return speller, chart_for(self.corpus, speller.grammar, request)
