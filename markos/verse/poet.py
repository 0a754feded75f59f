"""Writing a poem on one theme, and filling again the lines that are taken out of it."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random

from markos.errors import Impossible
from markos.generate import refusals
from markos.generate.grammars import Grammars
from markos.generate.request import Request, holds_phrase
from markos.generate.widening import verse_widths
from markos.language.english import sounds
from markos.language.english.lexicon import LEANING_WORDS
from markos.verse.arranging import Arranger, Draft, Filled
from markos.verse.candidate import Part
from markos.verse.form import Form
from markos.verse.rhyming import exact_sound, near_sound, worth_as_rhyme
from markos.verse.scheme import Scheme, Shape
from markos.verse.stock import Stock, Want
from markos.verse.supply import Supply
from markos.verse.theme import Theme

_LONG_LINE = 8  # syllables: many sentences fill such a line alone
_GREATER_EFFORT = 2
_MANY_RHYMES, _RICH_SOUNDS = (
    4,
    10,
)  # a letter with so many lines has sentences drawn for the sounds that have most words
_COMMON = 30  # uses of a word
_NEAR_WORDS = 24


class Poet:
    def __init__(self, grammars: Grammars, form: Form, request: Request, random: Random) -> None:
        self.grammars, self.scheme = grammars, Scheme(form)
        self._by_sound: dict[Callable[[str], str], dict[str, list[str]]] = {}
        self._check(request)
        self.theme = Theme.of(grammars.glossary, request, random)
        asked = self.theme.core | {*request.included}
        unsure = frozenset(word for word in grammars.vocabulary if sounds.is_ambiguous(word)) - asked
        self.request = request._replace(unusable=unsure)
        self._widths = verse_widths(request, is_short=self.scheme.is_short)
        self._seed = random.getrandbits(32)

    def _check(self, request: Request) -> None:
        if set(self.grammars.corpus.langs) != {"en"}:
            raise Impossible("Verse needs English pronunciations. Use a model of English text.")
        longest = sum(len(verse.patterns[-1]) for verse in self.scheme.verses)
        refusals.check(self.grammars, request._replace(metre=sounds.ANY * longest))
        for letter in dict.fromkeys(verse.initial for verse in self.scheme.verses if verse.initial):
            if all(map(request.forbids, self._starting_with(letter))):
                raise Impossible(
                    f"No word that this poem can use starts with {letter.upper()}. Give --acrostic another word."
                )

    def _starting_with(self, letter: str) -> frozenset[str]:
        return frozenset(word for word in self.grammars.vocabulary if word[0] == letter and sounds.stresses(word))

    @property
    def stock(self) -> Stock:
        return self._supply(0).stock

    def _supply(self, level: int) -> Supply:
        supply: Supply = self.grammars.recent(self._new_supply, level)
        return supply

    def _new_supply(self, level: int) -> Supply:
        needed = [self._starting_with(letter) for letter in sorted({verse.initial for verse in self.scheme.verses})]
        stock = Stock(self.grammars, self.request, self.theme, self._widths[level], needed, self._seed)
        return Supply(stock, self.scheme, self._seed, _GREATER_EFFORT if level else 1)

    def written(self, is_unused: Callable[[Part], bool], random: Random) -> Filled | None:
        """The first poem that names its subject, or failing that the first of all."""
        core, best = self.theme.core, None
        for level, draft in self.attempts((None,) * len(self.scheme.verses), is_unused, random):
            names_subject = bool(draft) and not (core and core.isdisjoint(_words_of(draft)))
            best = draft if names_subject else best or draft
            if names_subject or (best and level > 1):
                break
        if best:
            tell_of_near_rhymes(best, ())
            if self.theme.is_given:
                self.theme.subject.tell(_words_of(best).intersection(self.theme.subject.words[:_NEAR_WORDS]))
        return best.filled if best else None

    def attempts(
        self, filled: Filled, is_allowed: Callable[[Part], bool], random: Random, unlike: frozenset[str] = frozenset()
    ) -> Iterator[tuple[int, Draft | None]]:
        """Ever wider tries at the empty lines, each with its level of widening. See `Arranger` for `unlike`."""
        for level, near in self._ladder(self.rhymes_nearly(filled, self._spans(filled))):
            supply = self._supply(level)
            parts: dict[range, list[Part]] = {span: [] for span in self._spans(filled)}
            for wants in self._wants(filled, list(parts), near=near):
                for want, spans in wants:
                    shapes = self._shapes(self.scheme.spans if want == Want() else spans)
                    for span in spans:
                        parts[span] += filter(is_allowed, supply.parts(self.scheme.shape(span), want, shapes))
                drafts = Arranger(self.scheme, supply.stock, parts, random, unlike, near=near).drafts(filled)
                yield level, next(iter(drafts), None)

    def _ladder(self, near: bool) -> Iterator[tuple[int, bool]]:
        """Exact rhymes come before safe grafts, and near rhymes before the classic model."""
        grafted = [level for level, width in enumerate(self._widths) if not width.style.classic or not level]
        yield from ((level, near) for level in grafted)
        is_rhymed = any(self.scheme.letters)
        yield from ((level, is_rhymed) for level in range(grafted[-1] + (near or not is_rhymed), len(self._widths)))

    def _spans(self, filled: Filled) -> list[range]:
        return [span for span in self.scheme.spans if not any(filled[span.start : span.stop])]

    def _shapes(self, spans: Sequence[range]) -> tuple[Shape, ...]:
        return tuple(dict.fromkeys(map(self.scheme.shape, spans)))

    def _wants(self, filled: Filled, spans: list[range], *, near: bool) -> Iterator[list[tuple[Want, list[range]]]]:
        """What to draw, and for which lines: first what is cheap, and if that isn't enough, what is rare."""
        verses = self.scheme.verses
        singles = [span for span in spans if len(span) == 1]
        cheap = [span for span in singles if len(verses[span.start].patterns[-1]) >= _LONG_LINE] or spans
        held = [part.candidate.words for part in filled if part]
        missing = [phrase for phrase in self.request.include if not any(holds_phrase(each, phrase) for each in held)]
        initials = {verses[span.start].initial for span in spans} - {""}
        openings = [
            (
                Want(opening=self._starting_with(letter)),
                [span for span in cheap if verses[span.start].initial == letter],
            )
            for letter in sorted(initials)
        ]
        crowded = [span for span in singles if self.scheme.lines_to_rhyme(span.start) >= _MANY_RHYMES]
        rich = [(Want(ending=words), crowded) for words in self._rich_rhymes()] if crowded and not held else []
        yield [(Want(), spans), *((Want((phrase,)), cheap) for phrase in missing), *openings, *rich]

        rare = [(Want((phrase,)), spans) for phrase in missing if cheap != spans]
        if not held and self.theme.core:
            ending = frozenset[str]().union(*(want.ending for want, _ in rich))
            rare.append((Want(one_of=self.theme.core, ending=ending), spans))
        size = -(-len(missing) // max(len(cheap) // 2, 1))
        if size > 1:
            bundles = (tuple(missing[at : at + size]) for at in range(0, len(missing), size))
            rare += [(Want(bundle), spans) for bundle in bundles]
        for span in spans:
            if len(span) == 2 and (second := verses[span[-1]].initial):
                first = self._starting_with(verses[span.start].initial)
                rare.append((Want(one_of=self._starting_with(second), opening=first), [span]))
            if rhymes := self.rhymes_due(filled, span[-1], near=near):
                rare.append((Want(tuple(missing[:2]), ending=rhymes), [span]))
        if rare:
            yield rare

    def _rich_rhymes(self) -> list[frozenset[str]]:
        glossary, by_sound = self.grammars.glossary, defaultdict[str, dict[str, int]](dict)
        for word, count in zip(glossary.words, glossary.counts.tolist(), strict=True):
            if (sound := exact_sound(word)) and word not in LEANING_WORDS and not self.request.forbids(word):
                by_sound[sound][word] = min(count, _COMMON)
        richest = sorted(by_sound.values(), key=lambda words: -sum(words.values()))
        return [frozenset(words) for words in richest[:_RICH_SOUNDS]]

    def rhymes_nearly(self, filled: Filled, spans: Sequence[range]) -> bool:
        """Whether the written lines that one of these has to rhyme with are near rhymes already."""
        letters, words = self.scheme.letters, last_words(filled)
        due = {letters[at] for span in spans for at in span} - {""}
        return any(len({exact_sound(words[at]) for at in words if letters[at] == letter}) > 1 for letter in due)

    def rhymes_due(self, filled: Filled, line: int, *, near: bool) -> frozenset[str]:
        """The words that a line may end in, if it has to rhyme with one that is written."""
        letters, sound = self.scheme.letters, near_sound if near else exact_sound
        words = tuple(word for at, word in last_words(filled).items() if letters[at] == letters[line] != "")
        rhyming = self._words_by(sound).get(sound(words[0]), []) if words else []
        return frozenset(word for word in rhyming if worth_as_rhyme(word, words) > -inf)

    def _words_by(self, sound: Callable[[str], str]) -> dict[str, list[str]]:
        if sound not in self._by_sound:
            grouped: dict[str, list[str]] = {}
            for word in self.grammars.vocabulary:
                grouped.setdefault(sound(word), []).append(word)
            self._by_sound[sound] = grouped
        return self._by_sound[sound]


def _words_of(draft: Draft | None) -> set[str]:
    return {word for each in draft.candidates for word in each.words} if draft else set()


def sentences_of(filled: Filled) -> Iterator[tuple[range, Part]]:
    """In order, with the lines that each fills."""
    at = 0
    while at < len(filled):
        part = filled[at]
        if part:
            yield range(at, at + len(part.ends)), part
        at += len(part.ends) if part else 1


def last_words(filled: Filled) -> dict[int, str]:
    return {at: word for span, part in sentences_of(filled) for at, word in zip(span, part.last_words, strict=True)}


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
