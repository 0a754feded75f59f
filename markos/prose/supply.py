"""The sentences that a long text is chosen from: the better part of many draws."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from markos.errors import Shortfall
from markos.generate.appeal import appeal
from markos.generate.drawing import Draw
from markos.generate.search import Search
from markos.language.english.story.cues import has_people
from markos.prose.wear import Wear, earlier_uses, phrase_slots
from markos.text.copy_limit import ID_BYTES

_DRAWN, _MOST_DRAWN = 2.5, 10  # for each that is offered, while the safest grafts last
_ON_SUBJECT = 0.12  # of the offers
_FOR_CRITIC, _FOR_GRAFT, _FOR_WORD, _FULL = 0.7, 0.7, 0.22, 15
_FOR_SHARING, _FOR_PEOPLE = 1.0, 0.8
_MOST_SET_ASIDE = 100_000


class Offer(NamedTuple):
    draw: Draw
    appeal: float  # 1 is a clear difference


class LineSupply:
    def __init__(self, search: Search, wear: Wear, *, wants_people: bool) -> None:
        self._search, self._wear, self._wants_people = search, wear, wants_people
        self._drawn_for_each = min(search.request.preference("best_of") or _DRAWN, _MOST_DRAWN)
        self.shortfall: Shortfall | None = None
        self.has_plenty = set(search.request.constraints()) <= {"--avoid"}
        self._draws = (_without_subject(search) if search.subject else search).draws()
        self._draws_on_subject = search.draws() if search.subject else iter(())
        self._safest: object = None  # the first grammar
        self._set_aside: deque[Offer] = deque(maxlen=_MOST_SET_ASIDE)
        # One odd sentence is a find, and a page of them is no scene, so only --surprise 1 is as bold as in gen.
        self.daring: float = search.request.preference("surprise") ** 3

    def take(self, count: int) -> list[Offer]:
        """Fewer only when the search has run out, and all that was set aside is gone too."""
        general = self._drawn(self._draws, int(count * (self._drawn_for_each if self.has_plenty else 1)))
        if general:
            self._safest = self._safest or general[0].grammar
            self.has_plenty &= general[-1].grammar is self._safest
        offers = self._best_first(self._offers(general), count)
        offers[:0] = self._offers(self._drawn(self._draws_on_subject, int(_ON_SUBJECT * count)))
        self.set_aside(offers[count:])
        while len(offers) < count and self._set_aside:
            offers.append(self._set_aside.popleft())
        return offers[:count]

    def _best_first(self, offers: list[Offer], count: int) -> list[Offer]:
        """The first `count` are those that appeal most, and share fewest phrases with the text and with each other."""
        if len(offers) <= count:
            return offers
        phrases = phrase_slots([offer.draw.packed for offer in offers])
        costs = self._wear.of_phrases(phrases) - np.array([offer.appeal for offer in offers])
        order = np.argsort(costs, kind="stable")
        costs[order] += _FOR_SHARING * np.log1p(earlier_uses(phrases[order]))
        return [offers[at] for at in np.argsort(costs, kind="stable")]

    def set_aside(self, offers: list[Offer]) -> None:
        self._set_aside.extend(offers)

    def _drawn(self, draws: Iterator[Draw], count: int) -> list[Draw]:
        found: list[Draw] = []
        try:
            found.extend(islice(draws, count))
        except Shortfall as error:
            self.shortfall = error
        return found

    def _offers(self, draws: list[Draw]) -> list[Offer]:
        """The critic reads only English, and only its quick form has time for so many."""
        is_english = self._search.grammars.is_english
        marks = (
            appeal([draw.text for draw in draws], self.daring, quick=True).tolist() if is_english else [0] * len(draws)
        )
        return [
            Offer(draw, _FOR_CRITIC * mark + self._for_shape(draw)) for draw, mark in zip(draws, marks, strict=True)
        ]

    def _for_shape(self, draw: Draw) -> float:
        """Each graft is a chance to lose the sense, and the critic is too fond of short sentences."""
        placeholder = draw.grammar.rules.placeholder
        grafts = sum(placeholder[rule] > 0 for rule in draw.rules)
        merit = _FOR_WORD * min(len(draw.packed) // ID_BYTES, _FULL) - _FOR_GRAFT * (1 - self.daring) * int(grafts)
        return merit + _FOR_PEOPLE * (self._wants_people and has_people(draw.text))


def _without_subject(search: Search) -> Search:
    """A story in which every sentence is on the subject would be a list."""
    request = search.request
    others = tuple(each for each in request.preferences if each[0] != "about")
    general = Search(search.grammars, request._replace(preferences=others), search.random)
    general.drawer.seen, general.drawer.is_wanted = search.drawer.seen, search.drawer.is_wanted
    return general
