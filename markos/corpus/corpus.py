"""Parsed texts laid out as flat columns, which NumPy can work on and plain Python can read without it."""

from __future__ import annotations

import json
import sys
from bisect import bisect_left, bisect_right
from enum import IntEnum
from typing import NamedTuple

from markos.corpus.columns import Byte, Column, Point, Token, WordPlace, as_bytes, lines_of, view
from markos.syntax.tree import NO_HEAD, Word
from markos.text.withheld.guard import Guard

CAPITAL = "\x01"  # in `Corpus.text`: the next letter is a capital because of where it stands


class Flaw(IntEnum):
    """Why a sentence is not a pattern for new ones. Its phrases may still be donors."""

    NONE = 0
    FRAGMENT = 1
    HEADING = 2
    BRACKET = 3
    TOO_LONG = 4
    DOUBTFUL = 5


class Sites(NamedTuple):
    """`markos.language.site.Site`s, by their first token. Strings are hashed."""

    start: Column[int, Token]
    stop: Column[int, Token]
    kind: Column[int, int]
    key: Column[int, int]
    head: Column[int, int]
    head_meaning: Column[int, int]
    anchor: Column[int, int]
    anchor_meaning: Column[int, int]
    needs: Column[int, int]
    offers: Column[int, int]
    names: Column[int, int]
    other_names: Column[int, int]
    is_statement: Column[int, int]
    is_only_donor: Column[int, int]
    traits: Column[int, int]  # two-dimensional, with a row of `Traits` for each site


class Subtrees(NamedTuple):
    """Where a frame can be exchanged for another of its placeholder, by first token, the larger first."""

    start: Column[int, Token]
    stop: Column[int, Token]
    placeholder: Column[int, int]  # hashed
    parent: Column[int, int]  # how many rows back the nearest one that holds it stands, or 0


class Links(NamedTuple):
    """`markos.language.site.Link`s, in order."""

    start: Column[int, Token]
    kind: Column[int, int]


class Withholdings(NamedTuple):
    """The things that a `Guard` withholds unless it is told otherwise, by their first token. Two may overlap."""

    start: Column[int, Token]
    stop: Column[int, Token]
    kind: Column[int, int]  # one of `BITS`
    name: Column[int, int]  # see `name_code`

    def barred_by(self, guard: Guard, start: int = 0, stop: int = sys.maxsize) -> list[int]:
        """The rows that a guard doesn't let through, among those between two tokens."""
        kinds, names = guard.codes()
        kind, name = view(self.kind), view(self.name)
        rows = range(bisect_left(self.start, start), bisect_left(self.start, stop))
        return [row for row in rows if not kind[row] & kinds and name[row] not in names]


class Corpus(NamedTuple):
    # By source
    names: list[str]
    langs: list[str]
    # By distinct item
    entries: Column[Byte, int]  # a JSON row for each distinct Word, less its head
    entry_offsets: Column[int, Byte]
    spellings: Column[Byte, int]  # each distinct folded word, one a line
    cast: Column[Byte, int]  # each name and what it names, one a line
    # The text, in lower case wherever CAPITAL stands
    text: Column[Byte, int]
    offset: Column[Point, Byte]
    word_at: Column[Point, WordPlace]
    # By token
    entry: Column[Token, int]
    head: Column[Token, int]  # relative, and 0 for a root
    joined_to: Column[Token, int]  # the relative head of a clause that is joined on, and otherwise 0
    frame_weight: Column[Token, float]  # see `markos.corpus.frame_counts`
    # By word
    spelling: Column[WordPlace, int]  # a line of `spellings`
    is_noun: Column[WordPlace, int]
    # By sentence
    first: Column[int, Token]  # and one more, for the end
    source: Column[int, int]
    number: Column[int, int]  # its place in the whole text, of which a corpus may be a sample
    root_placeholder: Column[int, int]  # hashed
    flaw: Column[int, int]
    is_question: Column[int, int]
    quotes_before: Column[int, int]  # how many marks were added to close its quotes
    quotes_after: Column[int, int]
    marks_before: Column[int, int]  # how many come before its first word
    marks_after: Column[int, int]  # how many come after its last, if they would suit any statement; otherwise 0
    loose_before: Column[int, int]  # how many tokens are mentions that it could open without
    loose_after: Column[int, int]  # and links that it could end without
    # Tables of places
    sites: Sites
    subtrees: Subtrees
    links: Links
    withheld: Withholdings

    def __repr__(self) -> str:
        return f"<Corpus of {len(self.spelling):,} words from {', '.join(self.names)}>"

    def vocabulary(self) -> list[str]:
        return lines_of(self.spellings)

    def sentence_of(self, token: Token) -> int:
        return bisect_right(self.first, token) - 1

    def word(self, entry: int) -> Word:
        """A distinct word, with no head."""
        row = json.loads(as_bytes(self.entries, self.entry_offsets[entry], self.entry_offsets[entry + 1]))
        row.insert(Word._fields.index("head"), NO_HEAD)
        return Word(*row)
