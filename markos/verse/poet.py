"""Writing a poem on one theme, and filling again the lines that are taken out of it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from markos.errors import Impossible
from markos.generate import refusals
from markos.generate.grammars import Grammars
from markos.generate.request import Request
from markos.generate.widening import Width, verse_widths
from markos.language.english import sounds
from markos.verse.arranging import Arranger, Draft
from markos.verse.candidate import Part
from markos.verse.filling import Filled, last_words, words_of
from markos.verse.finder import LineFinder, Want
from markos.verse.form import Form
from markos.verse.needs import Need, Needs
from markos.verse.scheme import Scheme
from markos.verse.supply import Supply
from markos.verse.theme import Theme
from markos.verse.themed_grammar import themed_corpus

_GREATER_EFFORT = 2
_NEAR_WORDS = 24  # of the subject, that a notice may name


class Poet:
    def __init__(self, grammars: Grammars, form: Form, request: Request, random: Random) -> None:
        if set(grammars.corpus.langs) != {"en"}:
            raise Impossible("Verse needs English pronunciations. Use a model of English text.")
        longest = sum(len(verse.patterns[-1]) for verse in form.verses)
        refusals.check(grammars, request._replace(metre=sounds.ANY * longest))
        self.grammars, self.scheme, self.theme = grammars, Scheme(form), Theme.of(grammars.glossary, request, random)
        unsure = frozenset(filter(sounds.is_ambiguous, grammars.vocabulary)) - self.theme.asked
        self.request = request._replace(unusable=unsure)
        self.needs = Needs(self.scheme, grammars.glossary, self.request, self.theme.core)
        for letter in (letter.upper() for letter, words in self.needs.initials.items() if not words):
            raise Impossible(f"No word that this poem can use starts with {letter}. Give --acrostic another word.")
        self._ready, self._widths = verse_widths(request, grammars, is_short=self.scheme.is_short)
        self._seed = random.getrandbits(32)

    @property
    def finder(self) -> LineFinder:
        return self._supply(self._widths[0]).finder

    def _supply(self, width: Width) -> Supply:
        supply: Supply = self.grammars.recent(self._new_supply, width)
        return supply

    def _new_supply(self, width: Width) -> Supply:
        grammars, request, theme = self.grammars, self.request._replace(style=width.style), self.theme
        is_first, needed = width in (self._ready, self._widths[0]), [*self.needs.initials.values()]
        corpus = None if width == self._ready else themed_corpus(grammars, request, theme, width, needed, self._seed)
        finder = LineFinder(grammars, request, theme, corpus, strict=is_first)
        return Supply(finder, self.scheme, self._seed, 1 if is_first else _GREATER_EFFORT)

    def written(self, is_unused: Callable[[Part], bool], random: Random) -> Filled | None:
        """The first poem that names its subject, or failing that the first of all."""
        core, best = self.theme.core, None
        for width, draft in self.attempts((None,) * len(self.scheme.verses), is_unused, random):
            names_subject = draft is not None and not (core and core.isdisjoint(words_of(draft.filled)))
            best = draft if names_subject else best or draft
            if names_subject or (best and (width.style.classic or not self.theme.is_given)):
                break
        if best:
            tell_of_near_rhymes(best, ())
            if self.theme.is_given:
                self.theme.subject.tell(words_of(best.filled).intersection(self.theme.subject.words[:_NEAR_WORDS]))
        return best.filled if best else None

    def attempts(
        self,
        filled: Filled,
        is_allowed: Callable[[Part], bool],
        random: Random,
        unlike: frozenset[str] = frozenset(),
        *,
        may_widen: bool = True,
    ) -> Iterator[tuple[Width, Draft | None]]:
        """Tries at the empty lines, each with more to choose from. See `Arranger` for `unlike`."""
        empty = [span for span in self.scheme.spans if not any(filled[span.start : span.stop])]
        parts: dict[range, list[Part]] = {span: [] for span in empty}
        drawn: list[tuple[Width, Need]] = []
        for width, near in islice(self._ladder(self.needs.rhymes_nearly(filled, empty)), None if may_widen else 1):
            for is_rare in (False, True):
                needs = self.needs.rare(filled, empty, near=near) if is_rare else self.needs.usual
                sourced = ((self._source(width, need[0], is_rare=is_rare), need) for need in needs)
                drawn += (new := [each for each in sourced if each not in drawn])
                for source, (want, spans) in new:
                    supply, shapes = self._supply(source), tuple(dict.fromkeys(map(self.scheme.shape, spans)))
                    for span in (span for span in spans if span in parts):
                        parts[span] += filter(is_allowed, supply.parts(self.scheme.shape(span), want, shapes))
                if new or not is_rare:
                    drafts = Arranger(self.scheme, self.finder, parts, random, unlike, near=near).drafts(filled)
                    yield width, next(iter(drafts), None)

    def _source(self, width: Width, want: Want, *, is_rare: bool) -> Width:
        """The model's own grammar has the best grafts, and needn't be built, but has less on a subject."""
        is_enough = want.is_common or (self.scheme.is_short and not is_rare)
        return self._ready if self._ready and is_enough and width == self._widths[0] else width

    def _ladder(self, near: bool) -> Iterator[tuple[Width, bool]]:
        """Exact rhymes come before safe grafts, and near rhymes before the classic model."""
        first, *wider = self._widths
        grafted = [first, *(width for width in wider if not width.style.classic)]
        yield from ((width, near) for width in grafted)
        is_rhymed = any(self.scheme.letters)
        yield from ((width, is_rhymed) for width in self._widths[len(grafted) - (is_rhymed and not near) :])


def tell_of_near_rhymes(draft: Draft, before: Filled) -> None:
    old = {*last_words(before).values()}
    pairs = [
        f"{first}/{word}"
        for first, *others in draft.endings.values()
        for word in others
        if not sounds.rhymes(first, word) and not {first, word} <= old
    ]
    if pairs:
        logging.getLogger("markos").warning("Exact rhymes ran out, so these are near ones: %s.", ", ".join(pairs))
