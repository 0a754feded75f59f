"""A grammar: rules, and the corpus that they point into. It reads a sentence off the rules that were chosen."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from markos.corpus.columns import Point, WordPlace, as_bytes, token_after, token_at, view
from markos.corpus.corpus import CAPITAL
from markos.grammar.derivation import Derivation, Graft, Passage, capitalised
from markos.grammar.rules import Rule, Rules
from markos.grammar.treebank import Treebank
from markos.text.copy_limit import ID_BYTES

_REPEAT = 3 * ID_BYTES


class Grammar:
    """In each method, `chosen` is the rules of one sentence, in the order of its words."""

    def __init__(self, treebank: Treebank, rules: Rules, running: bytes) -> None:
        """`running` is the corpus's words, packed as the copy limit compares them."""
        self.treebank, self.rules, self._running = treebank, rules, running
        self.corpus = corpus = treebank.corpus
        self._text = as_bytes(corpus.text)
        self._start, self._stop, self._first = view(rules.start), view(rules.stop), view(corpus.first)
        self._offset, self._word_at, self._spelling = view(corpus.offset), view(corpus.word_at), view(corpus.spelling)

    def __repr__(self) -> str:
        return f"<Grammar of {len(self.rules.start):,} rules over {', '.join(self.corpus.names)}>"

    def using(self, rules: Rules) -> Grammar:
        return Grammar(self.treebank, rules, self._running)

    def rule(self, number: int) -> Rule:
        rules, stretch = self.rules, self.marked([number]).replace(CAPITAL, "")
        symbol = bisect_right(rules.first, number) - 1
        return Rule(symbol, stretch, rules.placeholder[number], rules.rest[number], rules.probability[number])

    def marked(self, chosen: Sequence[int]) -> str:
        text, offset, start, stop = self._text, self._offset, self._start, self._stop
        return b"".join([text[offset[start[rule]] : offset[stop[rule]]] for rule in chosen]).decode()

    def text(self, chosen: Sequence[int]) -> str:
        """The text of the `derivation`, without the cost of building it."""
        return capitalised(self.marked(chosen))

    def packed(self, chosen: Sequence[int], *, once_each: bool = False) -> bytes:
        """The words, as the copy limit compares them. With `once_each`, nothing if a stretch's end comes twice."""
        running, word_at, start, stop = self._running, self._word_at, self._start, self._stop
        pieces = [running[word_at[start[rule]] * ID_BYTES : word_at[stop[rule]] * ID_BYTES] for rule in chosen]
        packed = b"".join(pieces)
        if once_each and any(len(piece) >= _REPEAT and packed.count(piece[-_REPEAT:]) > 1 for piece in pieces):
            return b""
        return packed

    def word_places(self, chosen: Sequence[int]) -> list[WordPlace]:
        """Where in the corpus each word is from."""
        word_at, start, stop = self._word_at, self._start, self._stop
        return [place for rule in chosen for place in range(word_at[start[rule]], word_at[stop[rule]])]  # type: ignore[misc]

    def words_by_sentence(self, chosen: Sequence[int]) -> dict[int, int]:
        """How many words each source sentence gives."""
        word_at, start, stop, first = self._word_at, self._start, self._stop, self._first
        counts: dict[int, int] = {}
        for rule in chosen:
            if words := word_at[stop[rule]] - word_at[start[rule]]:
                sentence = bisect_right(first, token_at(start[rule])) - 1
                counts[sentence] = counts.get(sentence, 0) + words
        return counts

    def folded(self, chosen: Sequence[int]) -> tuple[str, ...]:
        """The words, as requests match them."""
        vocabulary, spelling = self._vocabulary, self._spelling
        return tuple([vocabulary[spelling[place]] for place in self.word_places(chosen)])

    @cached_property
    def _vocabulary(self) -> list[str]:
        return self.corpus.vocabulary()

    def derivation(self, chosen: Sequence[int]) -> Derivation:
        return self._next_derivation(iter(chosen))

    def _next_derivation(self, chosen: Iterator[int]) -> Derivation:
        """Read the rules of one symbol. Whatever lies between two of its stretches is a site."""
        rules, start, stop = self.rules, self._start, self._stop
        rule = next(chosen)
        while start[rule] == stop[rule] and rules.rest[rule] and not rules.placeholder[rule]:
            rule = next(chosen)  # that one only chose the pattern
        number = self.corpus.sentence_of(token_at(start[rule]))
        sentence, first_word = self.treebank.sentence(number), self.corpus.first[number] + 1

        def passage(begin: Point, end: Point) -> Passage:
            return Passage(sentence, range(max(token_after(begin) - first_word, 0), token_after(end) - first_word))

        opening, grafts, stretches = start[rule], [], [self.marked([rule])]
        while rules.rest[rule]:
            symbol, end = rules.placeholder[rule], stop[rule]
            donor = self._next_derivation(chosen) if symbol else None
            rule = next(chosen)
            grafts.append(Graft(passage(end, start[rule]), donor, 0 < symbol < rules.first_site))
            stretches.append(self.marked([rule]))
        return Derivation(passage(opening, stop[rule]), grafts, stretches)
