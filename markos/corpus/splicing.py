"""Joining corpora, and taking some of the sentences of one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from markos.corpus.arrays import Integers, Numbers, SentenceRows, ranges, running_total, starts_of
from markos.corpus.columns import lines_column
from markos.corpus.corpus import Corpus, Links, Sites, Subtrees, Withholdings

# The columns that point into no other.
_BY_TOKEN = ("head", "joined_to", "frame_weight")
_BY_WORD = ("is_noun",)
_BY_SENTENCE = (
    "root_placeholder",
    "flaw",
    "is_question",
    "quotes_before",
    "quotes_after",
    "marks_before",
    "marks_after",
    "loose_before",
    "loose_after",
)
_TABLES: dict[str, Any] = {"sites": Sites, "subtrees": Subtrees, "links": Links, "withheld": Withholdings}
_SPAN = ("start", "stop")


def join(corpora: Sequence[Corpus]) -> Corpus:
    """One corpus after another. The first keeps all of its numbering."""
    if len(corpora) == 1:
        return corpora[0]

    def joined(name: str, shifted_by: str = "", *, fence: bool = False, table: str = "") -> Numbers:
        """A column from each corpus, each shifted by the length so far of the column that it points into."""
        parts, shift = [], 0
        for at, corpus in enumerate(corpora, 1):
            column = np.asarray(getattr(getattr(corpus, table) if table else corpus, name))
            column = column[:-1] if fence and at < len(corpora) else column
            parts.append(column + shift if shift else column)
            shift += len(getattr(corpus, shifted_by)) - (shifted_by == "entry_offsets") if shifted_by else 0
        return np.concatenate(parts)

    def joined_table(table: str) -> Any:
        record = _TABLES[table]
        return record._make(joined(name, "entry" if name in _SPAN else "", table=table) for name in record._fields)

    spellings: dict[str, int] = defaultdict(count().__next__)
    renumbered = [np.array([spellings[word] for word in corpus.vocabulary()], np.int32) for corpus in corpora]
    columns: dict[str, Any] = {
        name: joined(name) for name in ("entries", "cast", "text", *_BY_TOKEN, *_BY_WORD, *_BY_SENTENCE)
    }
    columns |= {table: joined_table(table) for table in _TABLES}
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
        **columns,
    )


def select(corpus: Corpus, sentences: SentenceRows) -> Corpus:
    """These sentences, in ascending order. The vocabulary stays whole, so every word keeps its number."""
    first, offset, word_at = (np.asarray(column) for column in (corpus.first, corpus.offset, corpus.word_at))
    start, stop = first[sentences], first[sentences + 1]
    opening, ending = starts_of(start), starts_of(stop)
    owner, points = ranges(opening, ending)
    tokens = points[::2] // 2
    words, characters = (ranges(column[opening], column[ending])[1] for column in (word_at, offset))
    new_first = running_total(stop - start).astype(np.int32)

    def closed_up(by_point: Integers) -> Numbers:
        """A running total, less what the other sentences added to it."""
        before = running_total(by_point[ending] - by_point[opening]).astype(np.int32)
        return np.append(by_point[points] + (before[:-1] - by_point[opening])[owner], before[-1])

    def taken(places: Integers, *names: str) -> dict[str, Any]:
        return {name: np.asarray(getattr(corpus, name))[places] for name in names}

    def taken_rows(table: Any) -> Any:
        sentence, rows = ranges(*np.searchsorted(table.start, [start, stop]))
        shift = (new_first[:-1] - start)[sentence]
        columns = {name: np.asarray(column)[rows] for name, column in table._asdict().items()}
        return table._make(column + shift if name in _SPAN else column for name, column in columns.items())

    return corpus._replace(
        offset=closed_up(offset),
        word_at=closed_up(word_at),
        first=new_first,
        **{name: taken_rows(getattr(corpus, name)) for name in _TABLES},
        **taken(characters, "text"),
        **taken(tokens, "entry", *_BY_TOKEN),
        **taken(words, "spelling", *_BY_WORD),
        **taken(sentences, "source", "number", *_BY_SENTENCE),
    )
