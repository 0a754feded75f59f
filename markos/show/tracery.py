"""A Tracery grammar. Tracery can't check the copy limit, so only choices that pass it here are written out."""

import re
from collections.abc import Iterable

from markos.corpus.corpus import CAPITAL
from markos.generate.line import Line
from markos.grammar.derivation import capitalised
from markos.grammar.rules import NOTHING

_MOST_CHOICES = 6
_SPECIAL = re.compile(r"[\\#\[\]]")


def tracery_grammar(lines: Iterable[Line]) -> dict[str, list[str]]:
    """Each line becomes a pattern of `origin`, in which each graft is a choice among plain phrases."""
    symbols: dict[tuple[str, ...], str] = {}
    patterns = []
    for line in lines:
        pieces, capital = [], ""
        grammar = line.draw.grammar
        for at, rule in enumerate(line.draw.rules):
            marked = [grammar.marked([each]) for each in [rule, *_others(line, at)]]
            choices = tuple(_escaped(capitalised(capital + each)) for each in marked)
            pieces.append(f"#{symbols.setdefault(choices, f'p{len(symbols)}')}#" if choices[1:] else choices[0])
            if marked[0]:
                capital = CAPITAL * marked[0].endswith(CAPITAL)
        patterns.append("".join(pieces))
    return {"origin": list(dict.fromkeys(patterns))} | {name: list(choices) for choices, name in symbols.items()}


def _others(line: Line, at: int) -> list[int]:
    """The likeliest donors that could stand at one step of a line, and leave it new."""
    grammar, chosen, max_copy = line.draw.grammar, line.draw.rules, line.request.style.max_copy
    rules, guard = grammar.rules, line.grammars.last_guard(line.request.style)

    def is_plain(rule: int) -> bool:
        return not (rules.placeholder[rule] or rules.rest[rule])

    def is_new_with(rule: int) -> bool:
        changed = [*chosen[:at], rule, *chosen[at + 1 :]]
        is_new = line.grammars.copies(max_copy).allows(grammar.packed(changed), max_copy)
        return is_new and guard.passes(grammar.text(changed))

    symbol = rules.placeholder[chosen[at - 1]] if at else NOTHING
    if symbol == NOTHING or not is_plain(chosen[at]):
        return []
    likeliest = sorted(rules.of(symbol), key=lambda rule: -rules.probability[rule])[:_MOST_CHOICES]
    return [rule for rule in likeliest if rule != chosen[at] and is_plain(rule) and is_new_with(rule)]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
