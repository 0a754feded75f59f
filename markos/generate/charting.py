"""Turning a request into a chart."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from markos.corpus.arrays import Flags, Integers, starts_of
from markos.corpus.corpus import CAPITAL, Corpus
from markos.generate.chart import Chart, size_of
from markos.generate.demands import Count, Demand, Edge, Holds, Metre, Stretches
from markos.generate.request import Request
from markos.grammar.rules import ROOT, Rules
from markos.language.english import sounds
from markos.text.copy_limit import allowed_run

# Past these, a demand is left out of the chart and to the last check, which keeps the same probabilities.
_MOST_CELLS = 250_000_000  # goals times rules
_MOST_SPLITS = 60_000
_CHEAP_CELLS = 20_000_000
_MOST_COUNTED_CHARS = 300
_CHARS_A_WORD, _VARIANCE = 5.2, 3.0  # with its space


def chart_for(corpus: Corpus, rules: Rules, request: Request, tolerance: float = 1e-3) -> Chart:
    vocabulary, word_at, stretches = corpus.vocabulary(), corpus.word_at, stretches_of(corpus, rules)
    start, stop = _edges(rules)

    allowed = stretches.total(by_word(vocabulary, request.forbids)) == 0
    if request.style.max_copy != "off":
        longest = request.words[1] if request.words else len(request.metre) or len(word_at)
        allowed &= stretches.length <= allowed_run(longest, request.style.max_copy)
    if request.question:
        roots, openings = rules.of(ROOT), starts_of(np.asarray(corpus.first))
        allowed[roots] &= np.asarray(corpus.is_question, bool)[np.searchsorted(openings, start[roots], "right") - 1]

    held: list[Demand] = []
    for demand in _demands(request, vocabulary, stretches):
        if _is_within([*held, demand], len(start), _MOST_CELLS):
            held.append(demand)
    brevity = 0.0
    if request.max_chars:
        chars = _chars_before(corpus)
        sizes = chars[stop] - chars[start]
        allowed &= sizes <= request.max_chars
        # Counting characters takes many states, so it is worth while only where little else is counted.
        demand = Count(sizes, 0, min(request.max_chars, _MOST_SPLITS))
        if request.max_chars < _MOST_COUNTED_CHARS and _is_within([*held, demand], allowed.sum(), _CHEAP_CELLS):
            held.append(demand)
        elif request.words:
            # Lean toward short words, by as much as a normal approximation says will centre the draws on the limit.
            fewest = request.words[0]
            brevity = float(np.clip((_CHARS_A_WORD * fewest - request.max_chars) / (_VARIANCE * fewest), 0, 1))
            rules = rules._replace(probability=np.asarray(rules.probability) * np.exp(-brevity * sizes[:-1]))
    chart = Chart(rules, allowed[:-1], held, tolerance)
    chart.brevity = brevity
    return chart


def stretches_of(corpus: Corpus, rules: Rules) -> Stretches:
    return Stretches(np.asarray(corpus.spelling), *np.asarray(corpus.word_at)[_edges(rules)])


def _edges(rules: Rules) -> Integers:
    """The start and the stop of each rule's stretch, and after them those of NOTHING's empty one."""
    return np.pad([np.asarray(rules.start), np.asarray(rules.stop)], [(0, 0), (0, 1)])


def by_word(vocabulary: Sequence[str], test: Callable[[str], bool]) -> Flags:
    return np.fromiter(map(test, vocabulary), bool, len(vocabulary))


def _demands(request: Request, vocabulary: Sequence[str], stretches: Stretches) -> Iterator[Demand]:
    """The rarest first, since a sentence drawn without them is least likely to meet them."""
    last = [by_word(vocabulary, word.__eq__) for word in reversed(request.last_words)]
    if request.rhyme and not last:
        last = [by_word(vocabulary, lambda word: sounds.rhymes(word, request.rhyme))]
    if request.first_words:
        yield Edge(stretches, [by_word(vocabulary, word.__eq__) for word in request.first_words], at_end=False)
    if last:
        yield Edge(stretches, last, at_end=True)
    # A phrase comes whole from one stretch, except in the classic model, whose stretches are too short for that.
    for phrase in dict.fromkeys(zip(request.included) if request.style.classic == 1 else request.include):
        if phrase[1:] or phrase[0] not in request.first_words + request.last_words:
            yield Holds(stretches.hold([by_word(vocabulary, word.__eq__) for word in phrase]))
    if request.one_of:
        yield Holds(stretches.hold([by_word(vocabulary, request.one_of.__contains__)]))
    if request.metre:
        yield Metre(stretches, vocabulary, request.metre)
    if request.words:
        yield Count(stretches.length, *request.words)


def _is_within(demands: Sequence[Demand], rules: int, cells: int) -> bool:
    goals, splits = size_of(demands)
    return goals * rules <= cells and splits <= _MOST_SPLITS


def _chars_before(corpus: Corpus) -> Integers:
    """By point, how many characters come before it."""
    text = np.asarray(corpus.text)
    starts_character = (text & 0xC0 != 0x80) & (text != ord(CAPITAL))
    before: Integers = np.concatenate([[0], starts_character.cumsum(dtype=np.int32)])
    return before.take(np.asarray(corpus.offset))
