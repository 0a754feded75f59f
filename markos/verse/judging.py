"""The critic's opinion of a poem's sentences."""

from collections.abc import Sequence

from markos.critic.scale import WEIGHTS
from markos.generate.picking import appeal
from markos.generate.request import Request
from markos.verse.candidate import Candidate

_WEIGHT = 2.0  # beside the other merits of a line, in which 1 is a small fault


def opinions(candidates: Sequence[Candidate], request: Request, *, quick: bool = False) -> list[float]:
    if not WEIGHTS.exists():
        return [0.0] * len(candidates)
    marks = appeal([each.text for each in candidates], request.preference("surprise"), quick)
    return list((_WEIGHT * marks).tolist())
