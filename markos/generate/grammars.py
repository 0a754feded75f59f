"""What sentences are drawn from: a corpus, with the grammars and charts built on it so far."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from markos.corpus.corpus import Corpus
from markos.generate.request import Request
from markos.generate.sampler import Speller
from markos.grammar.grammar import Grammar, Style
from markos.store.tables import copy_index, running_words
from markos.text.copy_limit import ID_BYTES, SHORTEST_RUN, CopyIndex, MaxCopy, pack

if TYPE_CHECKING:
    from markos.generate.chart import Chart


# In words. Of a longer text, only the default and classic grammars use it all, and the others use a sample.
LONGEST_WHOLE, _SAMPLE = 250_000, 100_000


class Mixture(NamedTuple):
    models: Sequence[int]  # by source
    shares: Sequence[float]  # by model


class Grammars:
    def __init__(
        self, corpus: Corpus, copies: CopyIndex, default: Grammar | None = None, mixture: Mixture | None = None
    ) -> None:
        self.corpus, self.mixture = corpus, mixture
        self._copies, self._default = copies, default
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

    @cached_property
    def sample(self) -> Corpus:
        """The corpus, or as much of it as suits a grammar that is built on request."""
        from markos.generate.scope import sample_for

        is_too_long = len(self.corpus.spelling) > LONGEST_WHOLE
        return sample_for(self.corpus, self.mixture, Request(), _SAMPLE) if is_too_long else self.corpus

    def default_grammar(self) -> Grammar:
        """Of the whole corpus."""
        return self._default or self._built(self.corpus, Style()).grammar

    def _speller(self, style: Style) -> Speller:
        if self._default and style == Style():
            return Speller(self.corpus, self._default, bytes(self._copies.running))
        from markos.generate.mixing import balanced

        speller = self._built(self.corpus if style.classic == 1 else self.sample, style)
        return balanced(speller, self.mixture, self.copies(style.max_copy), style.max_copy) if self.mixture else speller

    def _built(self, corpus: Corpus, style: Style, request: Request | None = None) -> Speller:
        from markos.generate.scope import scope_for
        from markos.graft.grafting import build_grammar

        grammar = build_grammar(corpus, style, scope_for(corpus, self.mixture, request))
        return Speller(corpus, grammar, running_words(corpus))

    def _chart(self, request: Request, most_words: int) -> tuple[Speller, Chart]:
        from markos.generate.charting import chart_for
        from markos.generate.scope import sample_for

        if len(self.corpus.spelling) > most_words:
            sample = sample_for(self.corpus, self.mixture, request, min(most_words, _SAMPLE))
            speller = self._built(sample, request.style, request)
        else:
            speller = self.speller(request.style)
        return speller, chart_for(speller.corpus, speller.grammar, request)
