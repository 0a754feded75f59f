"""The critic's opinion of a poem's sentences, as *merits*: the unit of all that a poem gains or loses."""

from collections.abc import Sequence

from markos.generate.appeal import appeal
from markos.generate.request import Request
from markos.verse.candidate import Candidate

_WEIGHT = 2.1  # beside the other merits of a line, in which 1 is a small fault


def guess_at(candidates: Sequence[Candidate], request: Request) -> None:
    """Give each its `guess`."""
    for candidate, mark in zip(candidates, _marks(candidates, request, quick=True), strict=True):
        candidate.guess = mark


def opinions(candidates: Sequence[Candidate], request: Request) -> list[float]:
    unread = [each for each in candidates if each.opinion is None]
    for candidate, mark in zip(unread, _marks(unread, request, quick=False), strict=True):
        candidate.opinion = mark
    return [each.opinion or 0.0 for each in candidates]


def _marks(candidates: Sequence[Candidate], request: Request, *, quick: bool) -> list[float]:
    return list((_WEIGHT * appeal([each.text for each in candidates], request.preference("surprise"), quick)).tolist())
