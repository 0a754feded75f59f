"""Which of a chain's n-grams come only from what is withheld, such as *on 555* from a phone number."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from markos.chain.arrays import Flags, Ints
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import MISSING, ROOT
from markos.chain.counting.estimate import depths
from markos.chain.reading.tokens import GLUE
from markos.chain.reading.vocabulary import END, START
from markos.text.withheld.edges import core
from markos.text.withheld.guard import Guard, is_suspect, kinds_in, label, overlapping
from markos.text.words import Span

# A chain has no language, so one of this many items is taken for English if *the* is among its commonest.
_TELLING_SIZE, _COMMONEST = 200, 50


class Withholding(NamedTuple):
    guard: Guard
    kinds: Ints  # by node: the `BITS` of its last item, if that is withheld wherever the n-gram occurs
    is_loose: Flags  # by node: somewhere it ends in a mention that opens a sentence, or a link that ends one
    is_suspect: Flags  # by item: a sentence with none of these has nothing to withhold

    @classmethod
    def of(cls, contents: ChainContents, guard: Guard) -> "Withholding":
        counts, items = contents.counts, contents.vocabulary.items
        if contents.settings.level == "word" and len(items) > _TELLING_SIZE and "the" not in items[:_COMMONEST]:
            guard = guard.abroad()
        suspects = _suspects(contents)
        withholding = cls(guard, np.zeros(len(counts), np.int8), np.zeros(len(counts), bool), suspects)
        bits, is_loose = _marked_source(contents, guard, suspects)
        source = contents.vocabulary.cut(contents.source)
        places = np.flatnonzero(np.isin(source, source[bits > 0]))
        is_withheld = bits[places] > 0
        for nodes in _ending_at(contents, source, places):
            is_seen = nodes != MISSING
            withholding.kinds[nodes[is_seen & is_withheld]] = bits[places[is_seen & is_withheld]]
            withholding.kinds[nodes[is_seen & ~is_withheld]] = 0
            withholding.is_loose[nodes[is_seen & is_loose[places]]] = True
        withholding.kinds[1 : 1 + END + 1] = 0
        return withholding

    def label(self, node: int) -> str | None:
        """What to show in place of an n-gram's last item, if anything."""
        return next(map(label, kinds_in(self.kinds[node])), None)

    def holding(self, contents: ChainContents) -> Flags:
        """Which n-grams have a withheld item anywhere."""
        holds: Flags = self.kinds > 0
        for level in contents.counts.levels[2:]:
            holds[level] |= holds[contents.counts.parents[level]]
        return holds


def _ending_at(contents: ChainContents, source: Ints, places: Ints) -> Iterator[Ints]:
    """For each length, the n-gram that ends at each place, or MISSING where its sentence starts too late."""
    if not len(places):
        return
    before = depths(source)[places]
    for length in range(1, contents.counts.order + 2):
        nodes = np.where(before + 1 >= length, ROOT, MISSING)
        for back in reversed(range(length)):
            nodes = np.where(
                nodes == MISSING, MISSING, contents.counts.find(nodes, source[np.maximum(places - back, 0)])
            )
        yield nodes


def _suspects(contents: ChainContents) -> Flags:
    by_word = contents.settings.level == "word"
    suspects = np.array([not by_word or is_suspect(str(item)) for item in contents.vocabulary.items])
    suspects[: END + 1] = False
    return suspects


def _marked_source(contents: ChainContents, guard: Guard, suspects: Flags) -> tuple[Ints, Flags]:
    """By place in the source: the kinds withheld there, and whether it is a loose mention or link."""
    source, vocabulary, level = contents.source, contents.vocabulary, contents.settings.level
    bits, is_loose = np.zeros(len(source), np.int8), np.zeros(len(source), bool)
    if level == "item":
        return bits, is_loose
    names = list(map(str, vocabulary.items))
    starts, stops = np.flatnonzero(source == START) + 1, np.flatnonzero(source == END)
    for sentence in np.unique(stops.searchsorted(np.flatnonzero(suspects[source]))).tolist():
        places = slice(starts[sentence], stops[sentence])
        forms = [vocabulary.forms.get(names[item], names[item]) for item in source[places].tolist()]
        text, spans = _spelled(forms, " " * (level == "word"))
        if found := guard.withheld(text):
            bits[places] = overlapping(found, spans)
            start, stop = core(text, found) if level == "word" else (0, len(text))
            is_loose[places] = [span[1] <= start or span[0] >= stop for span in spans]
    return bits, is_loose & (bits > 0)


def _spelled(forms: Sequence[str], space: str) -> tuple[str, list[Span]]:
    """A sentence, and where each form lies in it."""
    shown = [form.replace(GLUE, "") for form in forms]
    gaps = [
        space * (at > 0 and not form.startswith(GLUE) and not forms[at - 1].endswith(GLUE))
        for at, form in enumerate(forms)
    ]
    pieces = list(map(str.__add__, gaps, shown))
    return "".join(pieces), [
        (stop - len(form), stop) for form, stop in zip(shown, accumulate(map(len, pieces)), strict=True)
    ]
