"""Sentences that scan, broken into lines for a poem to choose from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from random import Random

from markos.verse.candidate import Candidate, Part
from markos.verse.finder import LineFinder, Want
from markos.verse.scheme import Scheme, Shape, ways_to_fill

# Sentences to draw: for each shape of a form, and in all; for a lone line that rhymes; and for a `Want`.
_FOR_SHAPE, _FOR_FORM, _FOR_RHYMES, _FOR_WANT = 400, 1200, 1500, 150


class Supply:
    """What it gives depends only on what is asked, and never on what was asked before."""

    def __init__(self, finder: LineFinder, scheme: Scheme, seed: int, effort: int = 1) -> None:
        self.finder, self._scheme, self._seed, self._effort = finder, scheme, seed, effort
        self._drawn = cache(self._draw)
        self.parts = cache(self._parts)

    def _parts(self, shape: Shape, want: Want, shapes: tuple[Shape, ...]) -> list[Part]:
        """Those of one shape, among the sentences that are drawn together for these `shapes`."""
        drawn = self._drawn(want, shapes)
        return list(lineated(((pattern, drawn[pattern]) for pattern in ways_to_fill(shape)), shape))

    def _draw(self, want: Want, shapes: tuple[Shape, ...]) -> dict[str, list[Candidate]]:
        scheme, counts = self._scheme, Counter[str]()
        rhymed = {scheme.shape(span) for span in scheme.spans if scheme.letters[span[-1]] and len(span) == 1}
        for shape in shapes:
            count = min(_FOR_SHAPE, _FOR_FORM // len(shapes)) + _FOR_RHYMES * (shape in rhymed) // max(len(rhymed), 1)
            count = self._effort * (count if want == Want() else _FOR_WANT)
            counts.update(dict.fromkeys(ways_to_fill(shape), count // len(ways_to_fill(shape)) + 1))
        random = Random(f"{self._seed} {want.phrases} {[sorted(each) for each in want[1:]]}")
        return self.finder.drawn(counts, want, random)


def lineated(by_pattern: Iterable[tuple[str, Sequence[Candidate]]], shape: Shape) -> Iterator[Part]:
    """Each sentence in the lines that suit it best, if any do."""
    initials = [initial for _, initial in shape]
    for pattern, candidates in by_pattern:
        for candidate in candidates:
            if candidate.words[0].startswith(initials[0]):
                parts = filter(None, map(candidate.broken, ways_to_fill(shape)[pattern]))
                fitting = [part for part in parts if not initials[0] or part.initials == initials]
                yield from sorted(fitting, key=lambda part: part.merit)[-1:]
