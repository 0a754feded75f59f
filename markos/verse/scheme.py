"""What follows from a form: which lines rhyme, and which may share a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod

from markos.verse.form import Form, Verse

_LONGEST_SENTENCE = 21  # syllables, unless one line is longer
_MOST_WAYS = 1000  # to share a sentence's syllables among its lines
_MOST_SHAPES = 24  # of several lines, since each may need a chart of its own

Shape = tuple[tuple[tuple[str, ...], str], ...]  # the patterns and the initial of each of a sentence's lines


class Scheme:
    def __init__(self, form: Form) -> None:
        self.form, self.verses = form, form.verses
        self.copies = [form.copies(at) for at in range(len(self.verses))]
        self.firsts = [at for at, copies in enumerate(self.copies) if at == copies[0]]  # all but a refrain's returns
        counts = Counter(self.verses[at].rhyme for at in self.firsts)
        self.letters = [verse.rhyme if counts[verse.rhyme] > 1 else "" for verse in self.verses]
        self.spans: list[range] = []  # the lines that one sentence may fill
        shapes: set[Shape] = set()
        for span in sorted((span for start in self.firsts for span in self._spans_from(start)), key=len):
            if len(span) == 1 or self.shape(span) in shapes or len(shapes) < _MOST_SHAPES:
                self.spans.append(span)
                shapes |= {self.shape(span)} if span[1:] else set()

    def _spans_from(self, start: int) -> Iterator[range]:
        yield range(start, start + 1)
        for stop in range(start + 2, len(self.verses) + 1):
            verses = self.verses[start:stop]
            if not self._runs_on(stop - 2) or not _could_be_one_sentence(verses):
                return
            yield range(start, stop)

    def _runs_on(self, line: int) -> bool:
        """Not into a new stanza or quatrain, and not into or out of a refrain."""
        before, after = self.letters[: line + 1], self.letters[line + 1 :]
        closes_rhymes = bool(before[-1]) and not set(before) & set(after) - {""}
        has_refrain = len(self.copies[line]) > 1 or len(self.copies[line + 1]) > 1
        return not (self.verses[line + 1].opens_stanza or closes_rhymes or has_refrain)

    def lines_to_rhyme(self, line: int) -> int:
        """How many different lines have its letter."""
        return sum(self.letters[at] == self.letters[line] != "" for at in self.firsts)

    def shape(self, span: range) -> Shape:
        return tuple((self.verses[at].patterns, self.verses[at].initial) for at in span)

    @property
    def is_short(self) -> bool:
        """Whether a few hundred sentences are enough to choose from."""
        return len(self.verses) <= 5 and not any(self.letters) and not self.verses[0].initial


def _could_be_one_sentence(verses: Sequence[Verse]) -> bool:
    shortest = sum(len(verse.patterns[0]) for verse in verses)
    return shortest <= _LONGEST_SENTENCE and prod(len(verse.patterns) for verse in verses) <= _MOST_WAYS


@cache
def ways_to_fill(shape: Shape) -> dict[str, list[tuple[str, ...]]]:
    """By the pattern of a whole sentence, the patterns of its lines."""
    ways: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for patterns in product(*(choices for choices, _ in shape)):
        if len(whole := "".join(patterns)) <= _LONGEST_SENTENCE or len(shape) == 1:
            ways[whole].append(patterns)
    return dict(ways)
