"""What has to be drawn for a poem's empty lines."""

from collections import defaultdict
from functools import cached_property
from math import inf

from markos.generate.glossary import Glossary
from markos.generate.request import Phrase, Request, holds_phrase
from markos.language.english import sounds
from markos.verse.diction import LEANING
from markos.verse.filling import Filled, last_words
from markos.verse.finder import Want
from markos.verse.rhyming import exact_sound, near_sound, worth_as_rhyme
from markos.verse.scheme import Scheme

Need = tuple[Want, list[range]]  # and the spans of lines that it is for

_LONG_LINE = 8  # syllables: many sentences fill such a line alone
_MANY_RHYMES = 4  # lines with one letter
_RICH_SOUNDS, _COMMON = 8, 30  # the second is the uses of a word


class Needs:
    def __init__(self, scheme: Scheme, glossary: Glossary, request: Request, core: frozenset[str]) -> None:
        self._scheme, self._glossary, self._request, self._core = scheme, glossary, request, core
        verses, singles = scheme.verses, [span for span in scheme.spans if len(span) == 1]
        self._cheap = [span for span in singles if len(verses[span.start].patterns[-1]) >= _LONG_LINE] or scheme.spans
        self._crowded = [span for span in singles if scheme.lines_to_rhyme(span.start) >= _MANY_RHYMES]
        letters = sorted({verse.initial for verse in verses} - {""})
        usable = [word for word in glossary.words if sounds.stresses(word)] if letters else []
        self.initials = {
            letter: frozenset(word for word in usable if word[0] == letter and not request.forbids(word))
            for letter in letters
        }

    @cached_property
    def usual(self) -> list[Need]:
        """These are the same for a new poem and for any redo, so they are drawn only once."""
        spans, verses = self._scheme.spans, self._scheme.verses
        needs = [(Want(), spans), *[(Want(one_of=self._core), spans)] * bool(self._core)]
        needs += [(Want((phrase,)), self._cheap) for phrase in self._request.include]
        for letter, words in self.initials.items():
            needs.append((Want(opening=words), [span for span in self._cheap if verses[span.start].initial == letter]))
        return needs + [(Want(ending=words), self._crowded) for words in (self._rich_rhymes if self._crowded else ())]

    def rare(self, filled: Filled, spans: list[range], *, near: bool) -> list[Need]:
        """For when the usual ones are not enough to fill these spans."""
        missing, verses = self._missing(filled), self._scheme.verses
        needs = [(Want((phrase,)), spans) for phrase in missing]
        if self._core and not any(filled):
            rich = frozenset[str]().union(*self._rich_rhymes if any(self._scheme.letters) else ())
            needs += [(Want(one_of=self._core, ending=rich), spans), *[(Want(ending=rich), spans)] * bool(rich)]
        size = -(-len(missing) // max(sum(len(span) == 1 for span in spans) // 2, 1))
        if size > 1:
            needs += [(Want(tuple(missing[at : at + size])), spans) for at in range(0, len(missing), size)]
        for span in spans:
            opening = self.initials.get(verses[span.start].initial, frozenset())
            if opening and len(span) == 2:
                needs.append((Want(one_of=self.initials[verses[span[-1]].initial], opening=opening), [span]))
            if rhymes := self.rhymes_due(filled, span[-1], near=near):
                needs.append((Want(tuple(missing[:2]), opening=opening, ending=rhymes), [span]))
        return needs

    def _missing(self, filled: Filled) -> list[Phrase]:
        held = [part.candidate.words for part in filled if part]
        return [phrase for phrase in self._request.include if not any(holds_phrase(each, phrase) for each in held)]

    @cached_property
    def _rich_rhymes(self) -> list[frozenset[str]]:
        """The words of the sounds that have the most."""
        by_sound: dict[str, dict[str, int]] = defaultdict(dict)
        for word, count in zip(self._glossary.words, self._glossary.counts.tolist(), strict=True):
            if (sound := exact_sound(word)) and not (word in LEANING or self._request.forbids(word)):
                by_sound[sound][word] = min(count, _COMMON)
        richest = sorted(by_sound.values(), key=lambda words: -sum(words.values()))
        return [frozenset(words) for words in richest[:_RICH_SOUNDS]]

    def rhymes_nearly(self, filled: Filled, spans: list[range]) -> bool:
        """Whether the written lines that one of these has to rhyme with are near rhymes already."""
        partners = (self._partners(filled, at) for at in {at for span in spans for at in span})
        return any(len(set(map(exact_sound, words))) > 1 for words in partners)

    def rhymes_due(self, filled: Filled, line: int, *, near: bool) -> frozenset[str]:
        """The words that a line may end in, if it has to rhyme with one that is written."""
        words, sound = self._partners(filled, line), near_sound if near else exact_sound
        rhyming = self._by_near_sound[near_sound(words[0])] if words else ()
        return frozenset(w for w in rhyming if sound(w) == sound(words[0]) and worth_as_rhyme(w, words) > -inf)

    @cached_property
    def _by_near_sound(self) -> dict[str, list[str]]:
        by_sound = defaultdict(list)
        for word in self._glossary.words:
            by_sound[near_sound(word)].append(word)
        return by_sound

    def _partners(self, filled: Filled, line: int) -> tuple[str, ...]:
        letters = self._scheme.letters
        return tuple(word for at, word in last_words(filled).items() if letters[at] == letters[line] != "")
