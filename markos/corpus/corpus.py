"""Parsed texts laid out as flat columns, which NumPy can work on and plain Python can read without it."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

from markos.syntax.tree import NO_HEAD, Tree, Word

Column = Any  # a NumPy array, or a memoryview of one
CAPITAL = "\x01"  # in `Corpus.text`: the next letter is a capital because of where it stands


def lines_column(lines: Iterable[str]) -> Column:
    return memoryview("".join(f"{line}\n" for line in lines).encode())


class Flaw(IntEnum):
    """Why a sentence is not a pattern for new ones. Its phrases may still be grafted into others."""

    NONE = 0
    FRAGMENT = 1
    HEADING = 2
    BRACKET = 3
    TOO_LONG = 4
    DOUBTFUL = 5


class Sites(NamedTuple):
    """`markos.syntax.outline.Site`s, by their first token. Strings are hashed."""

    start: Column
    stop: Column
    kind: Column
    key: Column
    head: Column
    head_meaning: Column
    anchor: Column
    anchor_meaning: Column
    needs: Column
    offers: Column
    risk: Column
    names: Column
    other_names: Column
    is_statement: Column
    only_lends: Column
    twin_risk: Column


class Placeholders(NamedTuple):
    """The subtrees that the classic model swaps, by their first token, the larger first."""

    start: Column
    stop: Column
    key: Column  # the word and its tag, hashed
    parent: Column  # how far back the nearest one that holds it stands, or 0


class Corpus(NamedTuple):
    """Every sentence opens with an empty token. A *point* is 2t at the start of token t, and 2t + 1 at its end."""

    # By source
    names: list[str]
    langs: list[str]
    # By distinct item
    entries: Column  # UTF-8: a JSON row for each distinct Word, less its head
    entry_offsets: Column
    spellings: Column  # UTF-8: each distinct folded word, one a line
    cast: Column  # UTF-8: each name and what it names, one a line
    # By byte
    text: Column  # UTF-8, in lower case wherever CAPITAL stands
    # By point, and one more
    offset: Column  # into `text`
    word_at: Column  # how many words come before
    # By token
    entry: Column
    head: Column  # relative, and 0 for a root
    link: Column  # see `link_strengths`
    joined_to: Column  # the relative head of a clause that is joined on, and otherwise 0
    # By word
    spelling: Column
    is_noun: Column
    # By sentence
    first: Column  # token, and one more
    source: Column
    number: Column  # its place in the whole text, of which a corpus may be a sample
    flaw: Column
    is_question: Column
    quotes_before: Column  # how many marks were added to close its quotes
    quotes_after: Column
    lead: Column  # how many marks come before its first word
    trail: Column  # how many come after its last, if they would suit any statement; otherwise 0
    # By place for a graft
    sites: Sites
    placeholders: Placeholders

    def vocabulary(self) -> list[str]:
        return bytes(self.spellings).decode().split("\n")[:-1]

    def sentence_of(self, token: int) -> int:
        return bisect_right(self.first, token) - 1

    def is_opening(self, token: int) -> bool:
        return bool(self.first[self.sentence_of(token)] == token)

    def word(self, token: int) -> Word:
        """The word at a token. Its head is a token too."""
        entry = self.entry[token]
        row = json.loads(bytes(self.entries[self.entry_offsets[entry] : self.entry_offsets[entry + 1]]))
        row.insert(Word._fields.index("head"), token + int(self.head[token]) if self.head[token] else NO_HEAD)
        return Word(*row)

    def original(self, sentence: int) -> str:
        """A sentence as its source spelled it."""
        start = self.first[sentence] + 1 + self.quotes_before[sentence]
        stop = self.first[sentence + 1] - self.quotes_after[sentence]
        return Tree([self.word(token) for token in range(start, stop)]).text
