"""A Tracery grammar. Tracery checks nothing, so every sentence that the grammar can give is checked here."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from markos.corpus.corpus import CAPITAL
from markos.generate.line import Line
from markos.grammar.derivation import capitalised
from markos.grammar.rules import NOTHING
from markos.text.words import fold

_MOST_CHOICES, _MOST_SENTENCES = 6, 128  # for a graft, and for a pattern
_SPECIAL = re.compile(r"[\\#\[\]]")


def tracery_grammar(lines: Iterable[Line]) -> dict[str, list[str]]:
    """Each line becomes a pattern of `origin`, in which each graft is a choice among plain phrases."""
    symbols: dict[tuple[str, ...], str] = {}
    patterns = []
    for line in lines:
        pieces, capital = [], ""
        grammar = line.draw.grammar
        for rules in _choices(line):
            marked = [grammar.marked([each]) for each in rules]
            choices = tuple(_escaped(capitalised(capital + each)) for each in marked)
            pieces.append(f"#{symbols.setdefault(choices, f'p{len(symbols)}')}#" if choices[1:] else choices[0])
            if marked[0]:
                capital = CAPITAL * marked[0].endswith(CAPITAL)
        patterns.append("".join(pieces))
    return {"origin": list(dict.fromkeys(patterns))} | {name: list(choices) for choices, name in symbols.items()}


def _choices(line: Line) -> list[list[int]]:
    """By step. The grafts take turns to add a donor, if it can go with all that the others have so far."""
    choices = [[rule] for rule in line.draw.rules]
    offers = sorted((rank, at, rule) for at in range(len(choices)) for rank, rule in enumerate(_others(line, at)))
    for _, at, rule in offers:
        with_it = [*choices[:at], [rule], *choices[at + 1 :]]
        has_room = prod(map(len, choices)) + prod(map(len, with_it)) <= _MOST_SENTENCES
        if has_room and all(_may_write(line, chosen) for chosen in product(*with_it)):
            choices[at].append(rule)
    return choices


def _may_write(line: Line, chosen: Sequence[int]) -> bool:
    grammars, grammar, request = line.grammars, line.draw.grammar, line.request
    if not grammars.copies(request.style.max_copy).allows(grammar.packed(chosen), request.style.max_copy):
        return False
    text = grammar.text(chosen)
    return grammars.last_guard(request.style).passes(text) and not request.avoids(fold(text))


def _others(line: Line, at: int) -> list[int]:
    """The likeliest donors that could stand at one step of a line."""
    rules, chosen = line.draw.grammar.rules, line.draw.rules

    def is_plain(rule: int) -> bool:
        return not (rules.placeholder[rule] or rules.rest[rule])

    symbol = rules.placeholder[chosen[at - 1]] if at else NOTHING
    if symbol == NOTHING or not is_plain(chosen[at]):
        return []
    likeliest = sorted(rules.of(symbol), key=lambda rule: -rules.probability[rule])[:_MOST_CHOICES]
    return [rule for rule in likeliest if rule != chosen[at] and is_plain(rule)]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
