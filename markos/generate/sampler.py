"""Expanding ROOT until no placeholder is left, and spelling out what grew."""

import re
from bisect import bisect
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from markos.corpus.corpus import CAPITAL, Corpus
from markos.grammar.grammar import Grammar
from markos.text.copy_limit import ID_BYTES

MOST_RULES = 600  # the classic model's frames may be cyclic

# Chooses a rule for a symbol, pushes what the rule leaves to expand, last first, and returns the rule.
Expander = Callable[[Any, list[Any]], int]

_REPEAT = 3 * ID_BYTES
_AFTER_CAPITAL = re.compile(CAPITAL + "+(.?)(?=(.?))")


def derive(expand: Expander, root: Any) -> list[int]:
    """The rules of one sentence, in the order of its words, or none if it grew too long."""
    pending, rules = [root], []
    for _ in range(MOST_RULES):
        rules.append(expand(pending.pop(), pending))
        if not pending:
            return rules
    return []


def unconstrained(grammar: Grammar, random: Random) -> Expander:
    first, cumulative = memoryview(grammar.first), memoryview(grammar.cumulative)
    placeholder, rest = memoryview(grammar.placeholder), memoryview(grammar.rest)
    chance = random.random

    def expand(symbol: int, pending: list[int]) -> int:
        rule = bisect(cumulative, chance(), first[symbol], first[symbol + 1] - 1)
        if after := rest[rule]:
            pending.append(after)
        if inside := placeholder[rule]:
            pending.append(inside)
        return rule

    return expand


class Speller:
    """Reads a derivation off the corpus. Spaces and capitals belong to the place, so they outlast any graft."""

    def __init__(self, corpus: Corpus, grammar: Grammar, running: bytes) -> None:
        self.corpus, self.grammar = corpus, grammar
        self._text, self._running = bytes(corpus.text), running
        self._start, self._stop = memoryview(grammar.start), memoryview(grammar.stop)
        self._offset, self._word_at = memoryview(corpus.offset), memoryview(corpus.word_at)
        self._spelling = memoryview(corpus.spelling)

    def using(self, grammar: Grammar) -> "Speller":
        return Speller(self.corpus, grammar, self._running)

    def marked(self, rules: list[int]) -> str:
        text, offset, start, stop = self._text, self._offset, self._start, self._stop
        return b"".join([text[offset[start[rule]] : offset[stop[rule]]] for rule in rules]).decode()

    def text(self, rules: list[int], opening: str = "") -> str:
        return _AFTER_CAPITAL.sub(_capital, opening + self.marked(rules))

    def packed(self, rules: list[int], *, once_each: bool = False) -> bytes:
        """The words, as the copy limit compares them. With `once_each`, nothing if a stretch's end comes twice."""
        running, word_at, start, stop = self._running, self._word_at, self._start, self._stop
        pieces = [running[word_at[start[rule]] * ID_BYTES : word_at[stop[rule]] * ID_BYTES] for rule in rules]
        packed = b"".join(pieces)
        if once_each and any(len(piece) >= _REPEAT and packed.count(piece[-_REPEAT:]) > 1 for piece in pieces):
            return b""
        return packed

    def word_places(self, rules: list[int]) -> list[int]:
        """Where in the corpus each word is from."""
        word_at, start, stop = self._word_at, self._start, self._stop
        return [place for rule in rules for place in range(word_at[start[rule]], word_at[stop[rule]])]

    def folded(self, rules: list[int]) -> tuple[str, ...]:
        """The words, as requests match them."""
        vocabulary, spelling = self._vocabulary, self._spelling
        return tuple([vocabulary[spelling[place]] for place in self.word_places(rules)])

    @cached_property
    def _vocabulary(self) -> list[str]:
        return self.corpus.vocabulary()


def _capital(found: re.Match[str]) -> str:
    letter, following = found.groups()
    capital = letter.upper()
    # A name such as iPhone keeps its own spelling.
    return capital if len(capital) == 1 and not following.isupper() else letter
