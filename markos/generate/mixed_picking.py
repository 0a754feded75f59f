"""Keeping a mix to its weights while picking, which would otherwise favour the text that the critic likes."""

from collections import deque
from collections.abc import Callable, Iterator

from markos.generate.drawing import Draw
from markos.generate.mixture import Mixture

Pick = Callable[[Iterator[Draw]], Iterator[Draw]]
_PATIENCE, _MOST_PATIENCE = 100, 5000  # draws without one of a text, for a whole share and at most


def picks_by_share(mixture: Mixture, new_pick: Callable[[], Pick], draws: Iterator[Draw]) -> Iterator[Draw]:
    """Each text picks among the draws that are mostly its own, and the one that is furthest behind goes next."""
    waiting: list[deque[Draw]] = [deque() for _ in mixture.shares]

    def sort_one() -> int | None:
        if (draw := next(draws, None)) is None:
            return None
        words = mixture.words_by_model(draw.grammar, draw.rules)
        waiting[main := words.index(max(words))].append(draw)
        return main

    def own_draws(model: int) -> Iterator[Draw]:
        misses = 0
        while waiting[model] or (
            misses < min(_PATIENCE / mixture.shares[model], _MOST_PATIENCE) and sort_one() is not None
        ):
            misses = 0 if waiting[model] else misses + 1
            if waiting[model]:
                yield waiting[model].popleft()

    picks = {model: new_pick()(own_draws(model)) for model in range(len(waiting))}
    written = [0] * len(waiting)
    model = sort_one() or 0  # by chance, so that separate runs keep the shares too
    while picks:
        if draw := next(picks[model], None):
            written = [
                sum(each) for each in zip(written, mixture.words_by_model(draw.grammar, draw.rules), strict=True)
            ]
            yield draw
        else:
            del picks[model]
        model = max(picks, key=lambda each: mixture.shares[each] * sum(written) - written[each], default=0)
    for rest in (*waiting, draws):
        yield from rest
