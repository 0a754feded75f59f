"""The last word on what goes into a long text, since recasting changes a sentence after it was drawn."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence

from markos.generate.search import Search
from markos.text.copy_limit import pack
from markos.text.words import bare, fold, words

RUN, MOST_RUNS = 6, 2  # no run of so many words comes more often than this
_WITHIN = 60_000  # words


class Runs:
    """Counts each run of words among the latest."""

    def __init__(self, length: int, within: int) -> None:
        self._length, self._within = length, within
        self._last: list[str] = []
        self._order: deque[tuple[str, ...]] = deque()
        self._counts: Counter[tuple[str, ...]] = Counter()

    def _runs(self, added: Sequence[str]) -> Iterator[tuple[str, ...]]:
        running = [*self._last, *added]
        return zip(*(running[at:] for at in range(self._length)), strict=False)

    def most_with(self, added: Sequence[str]) -> int:
        """How often the commonest of the runs that these words would end would then have come."""
        return max((self._counts[run] + count for run, count in Counter(self._runs(added)).items()), default=0)

    def add(self, added: Sequence[str]) -> None:
        runs = list(self._runs(added))
        self._counts.update(runs)
        self._order.extend(runs)
        self._last = [*self._last, *added][1 - self._length :]
        while len(self._order) > self._within:
            self._counts[oldest := self._order.popleft()] -= 1
            if not self._counts[oldest]:
                del self._counts[oldest]


class Gate:
    def __init__(self, search: Search, record: Callable[[str], bool]) -> None:
        """`record` adds a sentence to the history, or refuses one that is there."""
        grammars, self._request, self._record = search.grammars, search.request, record
        self._copies = grammars.copies(self._request.style.max_copy)
        self._guard = grammars.last_guard(self._request.style)
        self._numbers = {word: at for at, word in enumerate(dict.fromkeys(map(bare, grammars.vocabulary)))}
        self._said: set[str] = set()
        self._runs = Runs(RUN, _WITHIN)

    def permits(self, text: str) -> bool:
        """Whether some words are neither avoided nor withheld."""
        return not self._request.avoids(fold(text)) and self._guard.passes(text)

    def is_new(self, spelled: Sequence[str]) -> bool:
        """Whether bare words keep to the copy limit."""
        packed = pack([self._numbers.get(word, -1) for word in spelled])
        return self._copies.allows(packed, self._request.style.max_copy)

    def accepts(self, text: str, spelled: Sequence[str]) -> bool:
        """Whether a changed sentence is still all that the request asks for."""
        is_met = not self._request.constraints() or self._request.accepts(text, tuple(words(fold(text))))
        return is_met and self.is_new(spelled) and self._guard.passes(text)

    def has_said(self, spelled: Sequence[str]) -> bool:
        return "".join(spelled) in self._said

    def repeats(self, spelled: Sequence[str]) -> int:
        """By how much these words would make a run too common."""
        return max(self._runs.most_with(spelled) - MOST_RUNS, 0)

    def admit(self, text: str, spelled: Sequence[str]) -> bool:
        """False if another writer with the same history has just said it."""
        self._said.add("".join(spelled))
        if not self._record(text):
            return False
        self._runs.add(spelled)
        return True


def spelling_of(text: str) -> list[str]:
    """Its words, as the copy limit compares them."""
    return [bare(word) for word in words(text)]
