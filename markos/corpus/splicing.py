"""Joining corpora, and taking some of the sentences of one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from markos.corpus.arrays import ranges
from markos.corpus.corpus import Column, Corpus, Placeholders, Sites, lines_column

# The columns that point into no other.
_BY_TOKEN = ("head", "link", "joined_to")
_BY_SENTENCE = ("flaw", "is_question", "quotes_before", "quotes_after", "lead", "trail")
_SPAN = ("start", "stop")


def join(corpora: Sequence[Corpus]) -> Corpus:
    """One corpus after another. The first keeps all of its numbering."""
    if len(corpora) == 1:
        return corpora[0]

    def joined(name: str, shifted_by: str = "", *, fence: bool = False, table: str = "") -> Column:
        """A column from each corpus, each shifted by the length so far of the column that it points into."""
        parts, shift = [], 0
        for at, corpus in enumerate(corpora, 1):
            column = np.asarray(getattr(getattr(corpus, table) if table else corpus, name))
            column = column[:-1] if fence and at < len(corpora) else column
            parts.append(column + shift if shift else column)
            shift += len(getattr(corpus, shifted_by)) - (shifted_by == "entry_offsets") if shifted_by else 0
        return np.concatenate(parts)

    def spans(table: str, fields: Sequence[str]) -> list[Column]:
        return [joined(name, "entry" if name in _SPAN else "", table=table) for name in fields]

    spellings: dict[str, int] = defaultdict(count().__next__)
    renumbered = [np.array([spellings[word] for word in corpus.vocabulary()], np.int32) for corpus in corpora]
    return Corpus(
        names=[name for corpus in corpora for name in corpus.names],
        langs=[lang for corpus in corpora for lang in corpus.langs],
        entry_offsets=joined("entry_offsets", "entries", fence=True),
        spellings=lines_column(spellings),
        offset=joined("offset", "text", fence=True),
        word_at=joined("word_at", "spelling", fence=True),
        entry=joined("entry", "entry_offsets"),
        spelling=np.concatenate([new[np.asarray(old.spelling)] for new, old in zip(renumbered, corpora, strict=True)]),
        first=joined("first", "entry", fence=True),
        source=joined("source", "names"),
        number=joined("number", "number"),
        sites=Sites(*spans("sites", Sites._fields)),
        placeholders=Placeholders(*spans("placeholders", Placeholders._fields)),
        **{name: joined(name) for name in ("entries", "cast", "text", "is_noun", *_BY_TOKEN, *_BY_SENTENCE)},
    )


def select(corpus: Corpus, sentences: Column) -> Corpus:
    """These sentences, in ascending order. The vocabulary stays whole, so every word keeps its number."""
    first, offset, word_at = (np.asarray(column) for column in (corpus.first, corpus.offset, corpus.word_at))
    start, stop = first[sentences], first[sentences + 1]
    owner, points = ranges(2 * start, 2 * stop)
    tokens = points[::2] // 2
    words, characters = (ranges(column[2 * start], column[2 * stop])[1] for column in (word_at, offset))

    def totals(sizes: Column) -> Column:
        return np.concatenate([[0], sizes.cumsum()]).astype(np.int32)

    def closed_up(column: Column) -> Column:
        """A running total by point, less what the other sentences added to it."""
        before = totals(column[2 * stop] - column[2 * start])
        return np.append(column[points] + (before[:-1] - column[2 * start])[owner], before[-1])

    def taken(places: Column, *names: str) -> dict[str, Column]:
        return {name: np.asarray(getattr(corpus, name))[places] for name in names}

    def spans(table: Sites | Placeholders) -> list[Column]:
        sentence, rows = ranges(*np.searchsorted(table.start, [start, stop]))
        shift = (totals(stop - start)[:-1] - start)[sentence]
        columns = {name: np.asarray(column)[rows] for name, column in table._asdict().items()}
        return [column + shift if name in _SPAN else column for name, column in columns.items()]

    return corpus._replace(
        offset=closed_up(offset),
        word_at=closed_up(word_at),
        first=totals(stop - start),
        sites=Sites(*spans(corpus.sites)),
        placeholders=Placeholders(*spans(corpus.placeholders)),
        **taken(characters, "text"),
        **taken(tokens, "entry", *_BY_TOKEN),
        **taken(words, "spelling", "is_noun"),
        **taken(sentences, "source", "number", *_BY_SENTENCE),
    )
