"""Putting sentences that scan together so that they rhyme."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from markos.errors import GaveUp, Impossible, Shortfall
from markos.generate import refusals
from markos.generate.grammars import Grammars
from markos.generate.request import Phrase, Request
from markos.language.english import sounds
from markos.verse.form import Form, Verse
from markos.verse.poem import Poem
from markos.verse.supply import Candidate, Supply

_LONGEST_SENTENCE = 21  # syllables, unless one line is longer
_SHORT_LINE = 8  # few sentences are this short, so such a line would rather share one
_SUPPLY_SIZES = (40, 80, 160, 160, 320, 320, 640, 640, 1280, 2560, 2560, 2560)
_MOST_STEPS = 4000
_OPENING = 6  # characters: sentences that start alike make a poem drone


class _Part(NamedTuple):
    """The lines that one sentence fills."""

    verses: Sequence[Verse]
    supply: Supply


class Poet:
    def __init__(self, grammars: Grammars, form: Form, request: Request, random: Random) -> None:
        self._grammars, self._form, self._request, self._random = grammars, form, request, random
        self._supplies: dict[tuple[object, ...], Supply] = {}
        self._used: set[str] = set()
        self._steps = 0
        self._is_widest = False  # classic placeholders are the last resort
        letters = Counter(verse.rhyme for verse in form.verses if verse.rhyme)
        self._rhymed = {letter for letter, count in letters.items() if count > 1}

    def __iter__(self) -> Iterator[Poem]:
        """Poems that have no sentence in common."""
        if set(self._grammars.corpus.langs) != {"en"}:
            raise Impossible("Verse needs English pronunciations. Use a model of English text.")
        longest = sum(len(verse.pattern) for verse in self._form.verses)
        refusals.check(self._grammars, self._request._replace(metre=sounds.ANY * longest))
        unsure = {word for word in self._grammars.vocabulary if sounds.is_ambiguous(word)} - {*self._request.included}
        self._request = self._request._replace(unusable=frozenset(unsure))
        while True:
            yield self._poem()

    def _poem(self) -> Poem:
        for attempt, size in enumerate(_SUPPLY_SIZES):
            parts = self._parts(attempt)
            for part in parts:
                unused = sum(each.sentence not in self._used for each in part.supply.candidates)
                wanted = size if any(verse.rhyme in self._rhymed for verse in part.verses) else len(parts) + attempt
                part.supply.gather(len(part.supply.candidates) + wanted - unused)
            self._steps = 0
            if chosen := self._choose(parts, {}, {}):
                self._used.update(candidate.sentence for candidate in chosen.values())
                return Poem.of([(chosen[at].sentence, chosen[at].ends) for at in range(len(parts))])
        if self._is_widest:
            raise self._shortfall()
        self._is_widest, self._supplies = True, {}
        return self._poem()

    def _parts(self, attempt: int) -> list[_Part]:
        """Share the lines out among sentences, and the required words among those."""
        groups: list[list[Verse]] = []
        for verse in self._form.verses:
            so_far = sum(len(each.pattern) for each in groups[-1]) if groups else _LONGEST_SENTENCE
            if verse.rhyme in self._rhymed:  # a sentence of several lines has to find a rhyme for each
                is_own_rhyme = bool(groups) and any(each.rhyme == verse.rhyme for each in groups[-1])
                chance = 0 if attempt % 3 == 2 or is_own_rhyme else 0.3
            else:
                chance = 0.85 if min(so_far, len(verse.pattern)) < _SHORT_LINE and attempt < 3 else 0.4
            if so_far + len(verse.pattern) <= _LONGEST_SENTENCE and self._random.random() < chance:
                groups[-1].append(verse)
            else:
                groups.append([verse])
        order = self._random.sample(range(len(groups)), len(groups))
        return [
            _Part(group, self._supply(group, self._request.include[order[at] :: len(groups)]))
            for at, group in enumerate(groups)
        ]

    def _supply(self, verses: Sequence[Verse], include: tuple[Phrase, ...]) -> Supply:
        patterns = tuple(verse.pattern for verse in verses)
        if (patterns, include) not in self._supplies:
            request = self._request._replace(include=include)
            self._supplies[patterns, include] = Supply(self._grammars, request, patterns, self._random, self._is_widest)
        return self._supplies[patterns, include]

    def _choose(
        self, parts: Sequence[_Part], chosen: dict[int, Candidate], endings: dict[str, list[str]]
    ) -> dict[int, Candidate] | None:
        """Backtrack, always filling the part that has the fewest choices. `endings` are the words under each letter."""
        if len(chosen) == len(parts):
            return chosen
        options = {at: self._options(part, endings) for at, part in enumerate(parts) if at not in chosen}
        at = min(options, key=lambda at: len(options[at]))
        taken = self._used.union(each.sentence for each in chosen.values())
        openings = {each.sentence[:_OPENING] for each in chosen.values()}

        def faults(candidate: Candidate) -> float:
            return candidate.faults + 2 * (candidate.sentence[:_OPENING] in openings) + 2 * self._random.random()

        for candidate in sorted(options[at], key=faults):
            extended = None if candidate.sentence in taken else self._rhyming(parts[at], candidate, endings)
            if extended is None:
                continue
            self._steps += 1
            if self._steps > _MOST_STEPS:
                break
            if complete := self._choose(parts, chosen | {at: candidate}, extended):
                return complete
        return None

    def _options(self, part: _Part, endings: dict[str, list[str]]) -> list[Candidate]:
        by_rhyme = part.supply.by_rhyme
        rhyming = (
            by_rhyme[place, sounds.rhyme_of(endings[verse.rhyme][0])]
            for place, verse in enumerate(part.verses)
            if verse.rhyme in endings
        )
        return min(rhyming, key=len, default=part.supply.candidates)

    def _rhyming(self, part: _Part, candidate: Candidate, endings: dict[str, list[str]]) -> dict[str, list[str]] | None:
        """`endings` with the candidate's last words, unless they break the scheme. Each letter has its own sound."""
        for verse, word in zip(part.verses, candidate.last_words, strict=True):
            if verse.rhyme not in self._rhymed:
                continue
            earlier = endings.get(verse.rhyme, [])
            if not earlier and sounds.rhyme_of(word) in ("", *(sounds.rhyme_of(each[0]) for each in endings.values())):
                return None
            if not all(sounds.rhymes_well(word, other) for other in earlier):
                return None
            endings = endings | {verse.rhyme: [*earlier, word]}
        return endings

    def _shortfall(self) -> Shortfall:
        remedy = "Train on more text, loosen --include or --avoid, or try a shorter form."
        if all(isinstance(supply.shortfall, Impossible) for supply in self._supplies.values()):
            return Impossible(f"This model has too few new sentences that scan and rhyme for the poem. {remedy}")
        return GaveUp(f"Gave up on finding sentences that scan and rhyme together, though they may exist. {remedy}")
