"""Long texts: sentences put in an order in which each picks up a noun of the one before."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from markos.errors import Shortfall
from markos.generate.line import Line

_POOL = 4000  # sentences to choose the next from
_SENTENCES = (3, 8)  # in a paragraph
_MEMORY = 12  # sentences for which a noun or a phrase stays worn out


class _Candidate(NamedTuple):
    line: Line
    nouns: list[int]
    length: int
    places: frozenset[int]  # of its words in the corpus


class _Pool:
    """Sentences not yet used, found by their nouns."""

    def __init__(self, lines: Iterator[Line], size: int) -> None:
        self._lines, self._size = lines, size
        self.waiting: dict[Line, _Candidate] = {}
        self.by_noun: dict[int, dict[Line, _Candidate]] = defaultdict(dict)
        self.shortfall: Shortfall | None = None
        self._fill()

    def _fill(self) -> None:
        while len(self.waiting) < self._size and not self.shortfall:
            try:
                line = next(self._lines)
            except Shortfall as error:
                self.shortfall = error
                return
            corpus, places = line.draw.grammar.corpus, line.draw.grammar.word_places(line.draw.rules)
            nouns = list(dict.fromkeys(int(corpus.spelling[place]) for place in places if corpus.is_noun[place]))
            self.waiting[line] = candidate = _Candidate(line, nouns, len(places), frozenset(places))
            for noun in nouns:
                self.by_noun[noun][line] = candidate

    def take(self, candidate: _Candidate) -> None:
        del self.waiting[candidate.line]
        for noun in candidate.nouns:
            del self.by_noun[noun][candidate.line]
        self._fill()


def paragraphs(
    lines: Iterator[Line], total_words: int, random: Random, record: Callable[[Line], bool]
) -> Iterator[list[Line]]:
    """Exactly `total_words`, or a few more if no sentence is short enough to end on. `record` may refuse a line."""
    pool = _Pool(lines, min(_POOL, 300 + total_words))
    recent: deque[_Candidate] = deque(maxlen=_MEMORY)
    paragraph: list[Line] = []
    wanted = random.randint(*_SENTENCES)
    while total_words > 0 and pool.waiting:
        linked = _follower(pool, recent, total_words, random)
        if paragraph and (len(paragraph) >= wanted or (not linked and len(paragraph) > 1)):
            yield paragraph
            paragraph, wanted = [], random.randint(*_SENTENCES)
        chosen = linked or _opener(pool, total_words)
        pool.take(chosen)
        if not record(chosen.line):
            continue
        paragraph.append(chosen.line)
        recent.append(chosen)
        total_words -= chosen.length
    if paragraph:
        yield paragraph
    if total_words > 0 and pool.shortfall:
        raise pool.shortfall


def _fits(candidate: _Candidate, remaining: int) -> bool:
    """Whether it ends the text exactly, or leaves room for a sentence of a common length."""
    return candidate.length == remaining or candidate.length + 8 <= remaining


def _follower(pool: _Pool, recent: deque[_Candidate], remaining: int, random: Random) -> _Candidate | None:
    """A sentence that shares a noun with the last. Fresh and uncommon nouns come first, so the topic drifts."""

    def staleness(noun: int) -> float:
        return sum(noun in each.nouns for each in recent) + len(pool.by_noun[noun]) / 40 + 2 * random.random()

    # Sharing a noun by repeating the whole phrase around it would read as a stutter.
    used = frozenset[int]().union(*(each.places for each in recent))
    for noun in sorted(recent[-1].nouns if recent else (), key=staleness):
        for candidate in pool.by_noun[noun].values():
            if _fits(candidate, remaining) and len(candidate.places & used) <= 1:
                return candidate
    return None


def _opener(pool: _Pool, remaining: int) -> _Candidate:
    fitting = (each for each in pool.waiting.values() if _fits(each, remaining) and (each.nouns or remaining < 30))
    return next(fitting, None) or min(pool.waiting.values(), key=lambda each: abs(each.length - remaining))
