"""Picking the sentences that are worth keeping from many that are drawn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from markos.generate.appeal import appeal
from markos.generate.drawing import Draw
from markos.generate.echoes import NEVER, Echoes
from markos.generate.grammars import Grammars
from markos.generate.mixed_picking import Pick, picks_by_share
from markos.generate.request import Request
from markos.text.copy_limit import ID_BYTES

if TYPE_CHECKING:
    from markos.generate.search import Search
    from markos.generate.subject import Subject

# Short sentences and near copies flatter the critic, so they are marked down.
_FOR_MISSING_WORD, _FULL_LENGTH = 0.26, 13
_FOR_COPYING = 5.5  # for the share of the words that come from one source sentence, past what is usual
_USUAL_COPYING, _IN_SHORT_TEXT, _SHORT_TEXT = 0.6, 0.69, 15_000  # such a text, in words, has few good donors
_FOR_REPEAT, _FOR_SOURCE = 0.7, 0.4  # the critic overlooks a repeat, and forgives a sentence of many pieces
_FOR_SHORT_RUN = 0.3  # or the few phrases that the critic likes best would come again and again
_FOR_SUBJECT, _FOR_EXTRA_WORD = 7.0, 0.3  # in a long sentence, the subject is only mentioned in passing

# The most for one sentence, and for a whole request.
_DRAWN, _DRAWN_IN_ALL = 128, 40_000
_JUDGED, _JUDGED_IN_ALL, _FEWEST_JUDGED = 64, 7500, 4
_TRIED, _TRIED_IN_ALL = 400, 39_000
_MOST_ECHOES_IN_A_ROW = 200  # a tight constraint may have nothing else, and its draws are slow
_ALONE, _OF_A_PATTERN = 16, 14  # candidates for one sentence with no history; see `Effort`
_AT_ONCE = 512  # draws, so that the critic works in batches


class Effort(NamedTuple):
    """For each sentence that is written."""

    tried: int  # the most draws, while they are echoes
    drawn: int  # candidates, which the quick critic marks
    judged: int  # the best of those, which the network marks. At 0, the quick critic picks
    of_a_pattern: int = 1  # draws in a row that share one

    @classmethod
    def of(cls, grammars: Grammars, request: Request, wanted: int, *, has_history: bool = False) -> Effort:
        if not grammars.is_english:  # the critic reads nothing else
            drawn, judged = 1, 0
        elif best_of := request.preference("best_of"):
            drawn, judged = best_of, min(best_of, _JUDGED) * (best_of > 1)
        elif request.style.classic == 1:  # it is there to show what the counts of frames give
            return cls(1, 1, 0)
        elif wanted == 1 and not has_history and not request.preference("about"):
            # Lone runs know nothing of each other, so picking among many patterns would give each the same few.
            return cls(_ALONE, _ALONE, _ALONE, _OF_A_PATTERN)
        else:
            drawn, judged = min(_DRAWN, _DRAWN_IN_ALL // wanted or 1), min(_JUDGED, _JUDGED_IN_ALL // wanted)
            judged *= judged >= _FEWEST_JUDGED
        return cls(max(min(_TRIED, _TRIED_IN_ALL // wanted), drawn), drawn, judged)


def picked(search: Search, wanted: int, echoes: Echoes, *, has_history: bool) -> Iterator[Draw]:
    """A search's draws, the best first. `wanted` says how much effort each is worth."""
    effort = Effort.of(search.grammars, search.request, wanted, has_history=has_history)
    search.of_a_pattern, mixture = effort.of_a_pattern, search.grammars.mixture

    def new_pick() -> Pick:
        return Picker(effort, search.request.preference("surprise"), wanted, echoes, search.subject).picks

    return search.draws(
        partial(picks_by_share, mixture, new_pick) if mixture.is_mixed and effort.tried > 1 else new_pick()
    )


class _Ranked(NamedTuple):
    cost: float
    order: int
    draw: Draw
    short_runs: int = 0  # as many as its cost has counted


class Picker:
    """It holds a sentence back only while there are others, so picking never causes a refusal or a wider grammar."""

    def __init__(
        self, effort: Effort, surprise: float, wanted: int, echoes: Echoes, subject: Subject | None = None
    ) -> None:
        self.echoes = echoes
        self._effort, self._surprise, self._wanted = effort, surprise, wanted
        self._subject = subject
        self._order = count()
        self._ranked: list[_Ranked] = []  # a heap, with the best first
        self._spare: list[Draw] = []  # echoes, and what the quick critic passed over

    def picks(self, draws: Iterator[Draw]) -> Iterator[Draw]:
        """All of the draws in the end, but the best first."""
        for draw in draws if self._effort.tried == 1 else self._noting(self._best_first(draws)):
            self._wanted -= 1
            yield draw

    def _noting(self, draws: Iterator[Draw]) -> Iterator[Draw]:
        for draw in draws:
            self.echoes.add(draw.packed)
            yield draw

    def _best_first(self, draws: Iterator[Draw]) -> Iterator[Draw]:
        while True:
            size = max(min(_AT_ONCE // self._effort.drawn, self._wanted), 1)
            fresh, echoes = self._gather(draws, size)
            if not (fresh or echoes):
                break
            ran_short = len(fresh) < size * self._effort.drawn
            self._rank(fresh, size * self._effort.judged)
            yield from self._take(size, echoes, may_echo=ran_short)
        left, self._spare = self._spare, []
        yield from self._take(len(left) + len(self._ranked), left, may_echo=True)

    def _gather(self, draws: Iterator[Draw], size: int) -> tuple[list[Draw], list[Draw]]:
        """Candidates for `size` sentences, and the echoes that came among them."""
        fresh: list[Draw] = []
        echoes: list[Draw] = []
        in_a_row = 0
        for draw in islice(draws, size * self._effort.tried):
            in_a_row = 0 if self.echoes.latest(draw) == NEVER else in_a_row + 1
            (echoes if in_a_row else fresh).append(draw)
            if len(fresh) == size * self._effort.drawn or in_a_row == _MOST_ECHOES_IN_A_ROW:
                break
        return fresh, echoes

    def _rank(self, draws: list[Draw], judged: int) -> None:
        if 0 < judged < len(draws):
            merits = self._merits(draws, quick=True)
            draws = [draws[at] for at in sorted(range(len(draws)), key=merits.__getitem__, reverse=True)]
            self._spare += draws[judged:]
            del draws[judged:]
        merits = self._merits(draws, quick=not judged) if self._effort.drawn > 1 else [0.0] * len(draws)
        for draw, merit in zip(draws, merits, strict=True):
            heappush(self._ranked, _Ranked(-merit, next(self._order), draw))

    def _merits(self, draws: list[Draw], *, quick: bool) -> list[float]:
        marks = appeal([draw.text for draw in draws], self._surprise, quick).tolist()
        if self._subject:
            marks = [mark + _aptness(draw, self._subject) for draw, mark in zip(draws, marks, strict=True)]
        return [
            mark - _shortness(draw) - (0 if quick else _faults(draw)) for draw, mark in zip(draws, marks, strict=True)
        ]

    def _take(self, size: int, others: list[Draw], *, may_echo: bool) -> Iterator[Draw]:
        """The best that are no echoes, and if those are too few, the `others` whose phrases were used longest ago."""
        while size and self._ranked:
            cost, order, draw, counted = heappop(self._ranked)
            if self.echoes.latest(draw) != NEVER:
                others.append(draw)
            elif self._effort.judged and (runs := self.echoes.short_runs(draw)) > counted:
                heappush(self._ranked, _Ranked(cost + _FOR_SHORT_RUN * (runs - counted), order, draw, runs))
            else:
                size -= 1
                yield draw
        taken = set()
        for at in islice(self.echoes.oldest_first(others), size if may_echo else 0):
            taken.add(at)
            yield others[at]
        self._spare += (draw for at, draw in enumerate(others) if at not in taken)


def _aptness(draw: Draw, subject: Subject) -> float:
    words = draw.folded()
    return _FOR_SUBJECT * subject.relevance(words) - _FOR_EXTRA_WORD * max(len(words) - _FULL_LENGTH, 0)


def _shortness(draw: Draw) -> float:
    return _FOR_MISSING_WORD * max(_FULL_LENGTH - len(draw.packed) // ID_BYTES, 0)


def _faults(draw: Draw) -> float:
    """These take too long to find for every draw."""
    corpus, places = draw.grammar.corpus, draw.grammar.word_places(draw.rules)
    by_source = draw.grammar.words_by_sentence(draw.rules)
    nouns = [corpus.spelling[place] for place in places if corpus.is_noun[place]]
    doubled = sum(corpus.spelling[one] == corpus.spelling[other] for one, other in pairwise(places))
    usual_copying = _IN_SHORT_TEXT if len(corpus.spelling) < _SHORT_TEXT else _USUAL_COPYING
    return (
        _FOR_COPYING * max(max(by_source.values()) / len(places) - usual_copying, 0)
        + _FOR_REPEAT * (len(nouns) - len(set(nouns)) + 2 * doubled)
        + _FOR_SOURCE * len(by_source)
    )
