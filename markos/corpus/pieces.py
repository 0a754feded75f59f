"""Laying sources out in pieces, on several cores. The corpus is the same as on one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise

import numpy as np

from markos.corpus.corpus import Corpus, Flaw
from markos.corpus.layout import Habits, lay_out, lay_out_piece
from markos.corpus.screening import worst_flaws
from markos.corpus.source import Source
from markos.corpus.splicing import join
from markos.syntax.processes import default_jobs, in_processes

SENTENCES_IN_A_PIECE = 500
_WORDS_TO_REPAY_A_JOB = 15_000


def lay_out_all(sources: Sequence[Source], jobs: int | None) -> list[Corpus]:
    """A corpus for each source, made in at most `jobs` processes."""
    words = sum(len(tree) for source in sources for tree in source.trees)
    worthwhile = words // _WORDS_TO_REPAY_A_JOB
    jobs = default_jobs(min(jobs or worthwhile, worthwhile))
    if jobs == 1:
        return [lay_out(source) for source in sources]
    starts = [range(0, max(1, len(source.trees)), SENTENCES_IN_A_PIECE) for source in sources]
    work = {
        (number, start): _piece(source, habits, start)
        for number, (source, habits) in enumerate(zip(sources, map(Habits.of, sources), strict=True))
        for start in starts[number]
    }
    done = dict(in_processes(lay_out_piece, work, jobs))
    return [_whole([done.pop((number, start)) for start in each]) for number, each in enumerate(starts)]


def _piece(source: Source, habits: Habits, start: int) -> tuple[Source, Habits, str, str]:
    """The arguments of `lay_out_piece`."""
    trees, stop = source.trees, start + SENTENCES_IN_A_PIECE
    previous, following = (trees[at].text if 0 <= at < len(trees) else "" for at in (start - 1, stop))
    return source._replace(trees=trees[start:stop]), habits, previous, following


def _whole(pieces: Sequence[tuple[Corpus, list[set[Flaw]]]]) -> Corpus:
    # A memoryview comes back from a worker as bytes.
    corpora = [Corpus._make(memoryview(each) if isinstance(each, bytes) else each for each in one) for one, _ in pieces]
    joined, first = _with_distinct_entries(join(corpora)), corpora[0]
    flaws = worst_flaws([each for _, flaws in pieces for each in flaws])
    return joined._replace(
        names=first.names,
        langs=first.langs,
        cast=first.cast,
        source=np.zeros_like(joined.source),
        flaw=np.array(flaws, np.int8),
    )


def _with_distinct_entries(corpus: Corpus) -> Corpus:
    content = bytes(corpus.entries)
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    renumbered = np.array([numbers[content[start:stop]] for start, stop in pairwise(corpus.entry_offsets)], np.int32)
    entry = renumbered[np.asarray(corpus.entry)]
    entry[np.asarray(corpus.first)[:-1]] = 0  # the token that opens a sentence is no word
    return corpus._replace(
        entries=np.frombuffer(b"".join(numbers), np.uint8),
        entry_offsets=np.cumsum([0, *map(len, numbers)], dtype=np.int32),
        entry=entry,
    )
