"""Where a corpus has what a guard withholds. No rule of a grammar may spell such a token."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Integers, Points, ends_before, ranges, running_total, starts_of
from markos.corpus.corpus import Corpus
from markos.text.withheld.guard import Guard


class Hidden(NamedTuple):
    before: Integers  # by point: how many withheld tokens come before it
    start: Points  # by sentence: where it starts and stops, less any loose end that is withheld
    stop: Points

    @classmethod
    def of(cls, corpus: Corpus, guard: Guard) -> "Hidden":
        table, rows = corpus.withheld, corpus.withheld.barred_by(guard)
        is_hidden = np.zeros(len(corpus.entry), bool)
        is_hidden[ranges(np.asarray(table.start)[rows], np.asarray(table.stop)[rows])[1]] = True
        before = running_total(is_hidden).astype(np.int32).repeat(2)[1:]
        first = np.asarray(corpus.first)
        start, stop = starts_of(first[:-1]), ends_before(first[1:])
        core_start = ends_before(first[:-1] + 1 + np.asarray(corpus.loose_before))
        core_stop = ends_before(first[1:] - np.asarray(corpus.loose_after))
        return cls(
            before,
            np.where(before[start] == before[core_start], start, core_start),
            np.where(before[stop] == before[core_stop], stop, core_stop),
        )

    def is_clear(self, start: Points, stop: Points) -> Flags:
        return np.asarray(self.before[start] == self.before[stop])

    def open_spellings(self, corpus: Corpus) -> list[int]:
        """The lines of `Corpus.spellings` that stand somewhere with no part withheld."""
        # A token that starts inside a word spans no word place, so it is charged to the one before.
        tokens, word_at = np.flatnonzero(np.diff(self.before)[::2]), np.asarray(corpus.word_at)
        start, stop = word_at[starts_of(tokens)], word_at[ends_before(tokens + 1)]
        is_glued = np.asarray(corpus.offset)[starts_of(tokens)] == np.asarray(corpus.offset)[ends_before(tokens)]
        places = ranges(start - (is_glued & (start == stop) & (start > 0)), stop)[1]
        return np.unique(np.delete(np.asarray(corpus.spelling), places)).tolist()  # type: ignore[no-any-return]
