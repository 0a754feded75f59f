"""Choosing a poem's sentences, from the first line to the last, by beam search.

A draft is worth the merits of its sentences, less what they repeat of each other, and more by the *hope* of each rhyme
that it has opened: the merits of the best sentences that could close it. The critic reads only the sentences of the
drafts that are about to enter the beam.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from math import inf, log
from random import Random
from typing import NamedTuple

from markos.generate.request import Phrase, holds_phrase
from markos.verse.candidate import Candidate, Part
from markos.verse.diction import DANGLING, FOLLOWING_ON
from markos.verse.filling import Filled
from markos.verse.finder import LineFinder
from markos.verse.judging import opinions
from markos.verse.rhyming import exact_sound, near_sound, worth_as_rhyme
from markos.verse.scheme import Scheme

_BEAM, _ALIKE_IN_BEAM, _TRIED = 14, 4, 8
_JUDGED_IN_ALL, _FEWEST_JUDGED, _MOST_JUDGED = 280, 12, 40
_FAR_APART = 15  # source sentences, which is more than a sonnet has
# Merits: see `judging`.
_FOR_NAMING_FIRST, _FOR_NAMING = (
    16.0,
    (0, -1.0, 1.5, 3.5, 5.0, 6.0),
)  # the second is by the lines since it was last named
_FOR_INCLUDED = 30.0
_FOR_ECHO, _FOR_SHARED_WORD, _FOR_SAME_OPENING, _FOR_SAME_PATTERN = 1.5, 1.2, 1.0, 8.0
_FOR_FOLLOWING_ON, _FOR_DANGLING, _FOR_CHOICE = 3.0, 1.0, 0.5
_FOR_LIKENESS = 12.0
_LUCK = 1.5  # or a text's few best lines would be in every poem


class Draft(NamedTuple):
    filled: Filled
    endings: dict[str, tuple[str, ...]]  # the last words under each rhyme letter
    candidates: tuple[Candidate, ...]
    missing: frozenset[Phrase]  # that have to be included
    merit: float


class _Step(NamedTuple):
    worth: float  # of the draft that it would make, but for the critic's opinion of the part
    draft: Draft
    span: range
    part: Part
    gain: float


class Arranger:
    def __init__(
        self,
        scheme: Scheme,
        finder: LineFinder,
        parts: dict[range, list[Part]],
        random: Random,
        unlike: frozenset[str] = frozenset(),
        *,
        near: bool = False,
    ) -> None:
        """`parts` are the choices for each span of lines. The fewer of the words in `unlike` they have, the better."""
        self._scheme, self._finder, self._parts, self._unlike = scheme, finder, parts, unlike
        self._sound = near_sound if near else exact_sound
        self._apart = min(_FAR_APART, len(finder.grammars.corpus.source) // 40)
        self._luck: dict[int, float] = defaultdict(lambda: random.gauss(0, _LUCK))  # by pattern
        self._opinions: dict[Candidate, float] = {}
        self._copies_a_line = cache(partial(finder.marker.copies_a_line, max_copy=finder.request.style.max_copy))
        self._hope, self._closers, self._ranked = cache(self._hope_for), cache(self._closers_of), cache(self._rank)
        self._by_sound = cache(self._index)
        self._open: list[int] = []

    def drafts(self, filled: Filled, count: int = 1) -> list[Draft]:
        """Ways to fill the empty lines, the best first. `count` is how many are of use."""
        scheme = self._scheme
        self._open = [at for at in scheme.firsts if filled[at] is None]
        judged = min(max(_JUDGED_IN_ALL // len(self._open), _FEWEST_JUDGED), _MOST_JUDGED)
        steps: dict[int, list[_Step]] = defaultdict(list)  # by the last line that they fill
        beam, tried = [self._started(filled)], _TRIED if self._open[1:] and len(self._parts) > 1 else judged
        for line in self._open:
            for span in (span for span in self._parts if span.start == line):
                steps[span[-1]] += (step for draft in beam for step in self._steps(draft, span, tried))
            arrived = steps.pop(line, [])
            if line == self._open[-1]:
                arrived = [step for step in arrived if step.draft.missing <= self._included(step.part.candidate)]
            beam = self._best(arrived, judged, max(_BEAM, count))
        return beam

    def _started(self, filled: Filled) -> Draft:
        draft = Draft((None,) * len(filled), {}, (), frozenset(self._finder.request.include), 0.0)
        for at in self._scheme.firsts:
            if (part := filled[at]) and not draft.filled[at]:
                draft = self._extended(draft, range(at, at + len(part.ends)), part, 0)
        return draft

    def _extended(self, draft: Draft, span: range, part: Part, gain: float) -> Draft:
        filled = list(draft.filled)
        for at in (copy for line in span for copy in self._scheme.copies[line]):
            filled[at] = part
        endings, missing = self._endings(draft, span, part), draft.missing - self._included(part.candidate)
        return Draft(tuple(filled), endings, (*draft.candidates, part.candidate), missing, draft.merit + gain)

    def _endings(self, draft: Draft, span: range, part: Part) -> dict[str, tuple[str, ...]]:
        endings = dict(draft.endings)
        for at, word in zip(span, part.last_words, strict=True):
            if letter := self._scheme.letters[at]:
                endings[letter] = (*endings.get(letter, ()), word)
        return endings

    def _included(self, candidate: Candidate) -> frozenset[Phrase]:
        return frozenset(each for each in self._finder.request.include if holds_phrase(candidate.words, each))

    def _best(self, steps: list[_Step], judged: int, size: int) -> list[Draft]:
        """The next beam. Few of its drafts have the same rhymes, in case those can't be closed after all."""
        steps.sort(key=lambda step: -step.worth - self._opinions.get(step.part.candidate, step.part.candidate.guess))
        unread = (step.part.candidate for step in steps if step.part.candidate not in self._opinions)
        chosen = list(dict.fromkeys(unread))[:judged]
        self._opinions.update(zip(chosen, opinions(chosen, self._finder.request), strict=True))
        read = [step for step in steps if step.part.candidate in self._opinions]
        beam: list[Draft] = []
        alike: Counter[object] = Counter()
        for _, draft, span, part, gain in sorted(read, key=lambda s: -s.worth - self._opinions[s.part.candidate]):
            extended = self._extended(draft, span, part, gain + self._opinions[part.candidate])
            due = (letter for letter in extended.endings if self._still_to_rhyme(letter, span[-1]))
            kinds = (part.candidate, tuple(self._sound(extended.endings[letter][0]) for letter in due) or len(beam))
            if len(beam) < size and all(alike[kind] < _ALIKE_IN_BEAM for kind in kinds):
                alike.update(kinds)
                beam.append(extended)
        return beam

    def _steps(self, draft: Draft, span: range, count: int) -> Iterator[_Step]:
        letters = (self._scheme.letters[at] for at in span)
        due = tuple(self._sound(draft.endings[letter][0]) if letter in draft.endings else "" for letter in letters)
        for parts in self._ranked(span, due):
            yield from islice(filter(None, (self._step(draft, span, part) for part in parts)), count)

    def _rank(self, span: range, due: tuple[str, ...]) -> list[list[Part]]:
        """The parts that end in the sounds that are due, best first, in a list for each thing that a draft may lack."""
        line = next((at for at, sound in enumerate(due) if sound), None)
        parts = self._parts[span] if line is None else self._by_sound(span, line).get(due[line], [])
        letters = [self._scheme.letters[at] for at in span]
        kinds: dict[object, list[tuple[float, Part]]] = defaultdict(list)
        for part in parts:
            opened = {a: word for a, sound, word in zip(letters, due, part.last_words, strict=True) if a and not sound}
            worth = self._guess(part) + sum(self._hope(a, (word,), span[-1]) for a, word in opened.items())
            if worth > -inf:
                kinds[self._names_subject(part), self._included(part.candidate)].append((worth, part))
        return [[part for _, part in sorted(each, key=lambda pair: -pair[0])] for each in kinds.values()]

    def _index(self, span: range, line: int) -> dict[str, list[Part]]:
        by_sound = defaultdict(list)
        for part in self._parts[span]:
            by_sound[self._sound(part.last_words[line])].append(part)
        return by_sound

    def _guess(self, part: Part) -> float:
        return self._merit(part) + part.candidate.guess

    def _merit(self, part: Part) -> float:
        return (
            part.merit + self._luck[part.candidate.pattern] - _FOR_LIKENESS * part.candidate.share_among(self._unlike)
        )

    def _names_subject(self, part: Part | None) -> bool:
        return part is not None and not self._finder.theme.core.isdisjoint(part.candidate.words)

    def _step(self, draft: Draft, span: range, part: Part) -> _Step | None:
        endings = self._endings(draft, span, part)
        gain = sum(self._rhyming(endings, letter) for letter in self._of(span))
        if gain == -inf or not self._may_join(draft, span, part):
            return None
        gain -= sum(self._rhyming(draft.endings, letter) for letter in self._of(span))
        gain += self._merit(part) - self._echoes(draft, span, part.candidate)
        gain += _FOR_INCLUDED * len(draft.missing and draft.missing & self._included(part.candidate))
        gain += self._for_naming(draft, span) * self._names_subject(part)
        hope = sum(self._hope(letter, words, span[-1]) for letter, words in endings.items())
        return _Step(draft.merit + gain + hope, draft, span, part, gain) if hope > -inf else None

    def _of(self, span: range) -> list[str]:
        return [letter for letter in dict.fromkeys(self._scheme.letters[span.start : span.stop]) if letter]

    def _rhyming(self, endings: dict[str, tuple[str, ...]], letter: str) -> float:
        """What a letter's words lose for being inexact. Each letter has a sound of its own."""
        if letter not in endings:
            return 0
        words = endings[letter]
        sound = self._sound(words[0])
        if any(self._sound(word) != sound for word in words) or not sound:
            return -inf
        if sum(exact_sound(each[0]) == exact_sound(words[0]) for each in endings.values()) > 1:
            return -inf
        return sum(worth_as_rhyme(word, words[:at]) for at, word in enumerate(words))

    def _may_join(self, draft: Draft, span: range, part: Part) -> bool:
        """It is new to the poem and to the source, and its neighbours are patterned on other passages."""
        candidate, copies = part.candidate, self._scheme.copies
        beside = [at - 1 for at in copies[span.start] if at] + [at + 1 for at in copies[span[-1]]]
        neighbours = [each for at in beside for each in draft.filled[at : at + 1] if each]
        return not (
            any(abs(each.candidate.pattern - candidate.pattern) <= self._apart for each in neighbours)
            or any(each.words == candidate.words for each in draft.candidates)
            or self._copies_a_line(part)
        )

    def _echoes(self, draft: Draft, span: range, candidate: Candidate) -> float:
        total = _FOR_FOLLOWING_ON * (span.start == 0 and candidate.words[0] in FOLLOWING_ON)
        total += _FOR_DANGLING * (candidate.words[0] in DANGLING)
        content = candidate.content - self._finder.theme.core
        for other in draft.candidates:
            total += _FOR_ECHO * len(content & other.content) + _FOR_SAME_PATTERN * (other.pattern == candidate.pattern)
            total += _FOR_SHARED_WORD * max(len(candidate.places & other.places) - 1, 0)
            if other.words[0] == candidate.words[0]:
                is_close = other is draft.candidates[-1] or other.words[1:2] == candidate.words[1:2]
                total += _FOR_SAME_OPENING * (1 if is_close else 0.2)
        return total

    def _for_naming(self, draft: Draft, span: range) -> float:
        """The subject is named early, and again whenever it has been out of mind."""
        gaps = [abs(at - span.start) for at, part in enumerate(draft.filled) if self._names_subject(part)]
        return _FOR_NAMING[min(*gaps, len(_FOR_NAMING) - 1)] if gaps else _FOR_NAMING_FIRST - 0.2 * span.start

    def _still_to_rhyme(self, letter: str, done: int) -> list[int]:
        return [at for at in self._open if at > done and self._scheme.letters[at] == letter]

    def _hope_for(self, letter: str, words: tuple[str, ...], done: int) -> float:
        total = 0.0
        for line in self._still_to_rhyme(letter, done):
            options = self._closers(line, self._sound(words[0])).items()
            closers = [(worth + loss, word) for word, worth in options if (loss := worth_as_rhyme(word, words)) > -inf]
            if not closers:
                return -inf
            # With more to choose from, the critic will find a better one.
            worth, word = max(closers)
            total, words = total + worth + _FOR_CHOICE * log(len(closers)), (*words, word)
        return total

    def _closers_of(self, line: int, sound: str) -> dict[str, float]:
        """By last word, the most that the line is worth in a part that ends it in this sound and has no other rhyme."""
        letters, best = self._scheme.letters, dict[str, float]()
        for span in self._parts:
            if sound and line in span and sum(bool(letters[at]) for at in span) == 1:
                for part in self._by_sound(span, line - span.start).get(sound, ()):
                    word = part.last_words[line - span.start]
                    best[word] = max(best.get(word, -inf), self._guess(part) / len(span))
        return best
