"""A Tracery grammar. Tracery can't check the copy limit, so only choices that pass it here are written out."""

import re
from collections.abc import Iterable

from markos.corpus.corpus import CAPITAL
from markos.generate.line import Line

_MOST_CHOICES = 6
_SPECIAL = re.compile(r"[\\#\[\]]")


def tracery_grammar(lines: Iterable[Line]) -> dict[str, list[str]]:
    """Each line becomes a pattern of `origin`, in which each graft is a choice among plain phrases."""
    symbols: dict[tuple[str, ...], str] = {}
    patterns = []
    for line in lines:
        pieces, capital = [], ""
        for at, rule in enumerate(line.rules):
            speller = line.nursery.speller
            choices = tuple(_escaped(speller.text([each], capital)) for each in [rule, *_others(line, at)])
            pieces.append(f"#{symbols.setdefault(choices, f'p{len(symbols)}')}#" if choices[1:] else choices[0])
            if marked := speller.marked([rule]):
                capital = CAPITAL * marked.endswith(CAPITAL)
        patterns.append("".join(pieces))
    return {"origin": list(dict.fromkeys(patterns))} | {name: list(choices) for choices, name in symbols.items()}


def _others(line: Line, at: int) -> list[int]:
    """The likeliest twins that could stand at one step of a line, and leave it new."""
    grammars, speller, request, _ = line.nursery
    grammar, rules, max_copy = speller.grammar, line.rules, request.style.max_copy
    symbol = grammar.placeholder[rules[at - 1]] if at else 0
    if not symbol or grammar.placeholder[rules[at]] or grammar.rest[rules[at]]:
        return []
    twins = sorted(range(grammar.first[symbol], grammar.first[symbol + 1]), key=lambda rule: -grammar.probability[rule])
    return [
        twin
        for twin in twins[:_MOST_CHOICES]
        if twin != rules[at]
        and not (grammar.placeholder[twin] or grammar.rest[twin])
        and grammars.copies(max_copy).allows(speller.packed([*rules[:at], twin, *rules[at + 1 :]]), max_copy)
    ]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
