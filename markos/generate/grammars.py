"""What sentences are drawn from: a corpus, with the grammars and charts built on it so far."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from operator import call
from typing import TYPE_CHECKING

from markos.caching import latest
from markos.corpus.columns import as_bytes, view
from markos.corpus.corpus import Corpus
from markos.generate.mixture import Mixture
from markos.generate.request import Request
from markos.grammar.grammar import Grammar
from markos.grammar.rules import Rules
from markos.grammar.style import Style
from markos.grammar.treebank import Treebank
from markos.store.tables import copy_index, running_words
from markos.text.copy_limit import ID_BYTES, SHORTEST_RUN, CopyIndex, MaxCopy, pack
from markos.text.withheld.guard import Guard

if TYPE_CHECKING:
    from markos.generate.chart import Chart
    from markos.generate.glossary import Glossary
    from markos.graft.scope import Scope


# In words. Of a longer text, the grammars that are built on request use a sample, but for the classic one.
LONGEST_WHOLE, _SAMPLE = 250_000, 100_000


class Grammars:
    def __init__(
        self, corpus: Corpus, copies: CopyIndex, default: Rules | None = None, mixture: Mixture | None = None
    ) -> None:
        self.corpus, self.mixture = corpus, mixture or Mixture([0] * len(corpus.names))
        self.is_english = set(corpus.langs) == {"en"}
        self._copies, self._default = copies, default
        self._grammar = latest(4, self._grammar_for)
        self.chart = latest(6, self._chart)
        self.open_words = latest(2, self._open_words)
        self.recent = latest(6, call)  # for what a poem has drawn, which can be drawn again
        self.copies = latest(2, self._copies_for)

    @cached_property
    def vocabulary(self) -> list[str]:
        return self.corpus.vocabulary()

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.vocabulary)

    @cached_property
    def glossary(self) -> Glossary:
        from markos.generate.glossary import Glossary

        return Glossary(self.corpus)

    def has_phrase(self, phrase: Sequence[str]) -> bool:
        """Whether these known words stand together anywhere in the text."""
        packed, spelled = pack(map(self.vocabulary.index, phrase)), as_bytes(self.corpus.spelling)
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
        from markos.generate.focus import sample_for

        is_too_long = len(self.corpus.spelling) > LONGEST_WHOLE
        return sample_for(self.corpus, self.mixture, Request(), _SAMPLE) if is_too_long else self.corpus

    def default_rules(self) -> Rules:
        """Of the whole corpus."""
        return self._default or self._built(self.corpus, Style()).rules

    def grammar(self, style: Style) -> Grammar:
        """Allowing or naming what this text lacks needs no other grammar."""
        return self._grammar(style._replace(guard=self.relevant(style.guard)))

    def has_ready(self, style: Style) -> bool:
        """Whether its grammar is the one that is saved beside the model."""
        return bool(self._default) and style._replace(guard=self.relevant(style.guard)) == Style()

    def relevant(self, guard: Guard) -> Guard:
        return guard if guard == Guard() else guard.among(*self.withheld_codes)

    def last_guard(self, style: Style) -> Guard:
        """For finished sentences."""
        return style.guard if self.is_english else style.guard.abroad()

    @cached_property
    def withheld_codes(self) -> tuple[int, frozenset[int]]:
        """The kinds and names of all that the text has to withhold."""
        table = self.corpus.withheld
        return sum(set(view(table.kind))), frozenset(view(table.name))

    def _open_words(self, guard: Guard) -> Collection[str]:
        """The vocabulary, less what the text has only where it is withheld."""
        if not len(self.corpus.withheld.start):
            return self.known
        from markos.corpus.hiding import Hidden

        return {self.vocabulary[each] for each in Hidden.of(self.corpus, guard).open_spellings(self.corpus)}

    def _grammar_for(self, style: Style) -> Grammar:
        if self._default and style == Style():
            return Grammar(Treebank(self.corpus), self._default, as_bytes(self._copies.running))
        from markos.generate.mixing import balanced

        grammar = self._built(self.corpus if style.classic == 1 else self.sample, style)
        return balanced(grammar, self.mixture, self.copies(style.max_copy), style.max_copy)

    def _built(self, corpus: Corpus, style: Style, request: Request | None = None) -> Grammar:
        from markos.generate.focus import scope_for

        return self.built_on(corpus, style, scope_for(corpus, self.mixture, request))

    def built_on(self, corpus: Corpus, style: Style, scope: Scope) -> Grammar:
        """A grammar of some of the corpus's sentences."""
        from markos.graft.building import build_rules

        rules = build_rules(corpus, style, scope)
        return Grammar(Treebank(corpus, style.guard, self.mixture.models), rules, running_words(corpus))

    def _chart(self, request: Request, most_words: int) -> tuple[Grammar, Chart]:
        from markos.generate.charting import chart_for
        from markos.generate.focus import sample_for

        if len(self.corpus.spelling) > most_words:
            sample = sample_for(self.corpus, self.mixture, request, min(most_words, _SAMPLE))
            grammar = self._built(sample, request.style, request)
        else:
            grammar = self.grammar(request.style)
        return grammar, chart_for(grammar.corpus, grammar.rules, request)
