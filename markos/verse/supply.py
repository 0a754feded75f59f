"""Sentences that scan, gathered for a poem to choose from."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from markos.errors import Shortfall
from markos.generate.grammars import Grammars
from markos.generate.line import Line
from markos.generate.request import Request
from markos.generate.search import Search
from markos.grammar.grammar import Grammar
from markos.language.english import sounds
from markos.language.english.lexicon import LEANING_WORDS


class Candidate(NamedTuple):
    sentence: Line
    ends: list[int]  # how many words come before the end of each line
    last_words: list[str]
    faults: float  # beats that fall on words such as *of*, and how far the grafts were loosened


class Supply:
    """Sentences that each fill the same lines."""

    def __init__(
        self, grammars: Grammars, request: Request, patterns: Sequence[str], random: Random, widest: bool
    ) -> None:
        self._line_ends = list(accumulate(map(len, patterns)))
        self._request = request._replace(metre="".join(pattern.capitalize() for pattern in patterns))
        search = Search(grammars, self._request, random, may_go_classic=widest)
        search.drawer.is_wanted = (lambda draw: self._breaks_well(search.line(draw))) if patterns[1:] else None
        self._lines = iter(search)
        self._stages: dict[Grammar, int] = {}
        self.shortfall: Shortfall | None = None
        self.candidates: list[Candidate] = []
        self.by_rhyme: dict[tuple[int, str], list[Candidate]] = defaultdict(list)  # by line and sound

    def gather(self, count: int) -> None:
        try:
            for line in islice(self._lines, max(count - len(self.candidates), 0)):
                self.candidates.append(candidate := self._candidate(line))
                for place, word in enumerate(candidate.last_words):
                    self.by_rhyme[place, sounds.rhyme_of(word)].append(candidate)
        except Shortfall as error:
            self.shortfall = error

    def _candidate(self, line: Line) -> Candidate:
        words = line.draw.folded()
        syllables = list(accumulate(len(sounds.stresses(word)) for word in words))
        ends = [syllables.index(end) + 1 for end in self._line_ends]
        beats = (self._request.metre[count - 1].lower() for count in syllables)
        stumbles = sum(word in LEANING_WORDS and beat == sounds.STRONG for word, beat in zip(words, beats, strict=True))
        stage = self._stages.setdefault(line.draw.grammar, len(self._stages))
        return Candidate(line, ends, [words[end - 1] for end in ends], stumbles + 1.5 * stage)

    def _breaks_well(self, line: Line) -> bool:
        return LEANING_WORDS.isdisjoint(self._candidate(line).last_words[:-1])
