"""Where generation begins, given what the caller wants sentences to start with."""

from collections.abc import Sequence
from typing import NamedTuple

from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import MISSING
from markos.chain.reading.settings import Query
from markos.chain.reading.vocabulary import START, Item
from markos.errors import Impossible


class Opening(NamedTuple):
    forms: Sequence[Item]  # as the caller wrote them
    ids: list[int]
    history: list[int]  # `ids`, after START if they open a sentence
    state: int

    @classmethod
    def of(cls, contents: ChainContents, start: Query, smoothed: bool) -> "Opening":
        """A short start opens a sentence if one in the source opened so. If not, it goes on as it would anywhere."""
        settings, _, vocabulary, counts, _ = contents
        forms, items = settings.forms(start), contents.items(start)
        ids = vocabulary.encode(items)
        for history in ([START, *ids], ids):
            state = counts.node(counts.context_of(history))
            if state != MISSING and counts.counts[counts.children(state)].any():
                return cls(forms, ids, history, state)
        if smoothed:
            return cls(forms, ids, ids, MISSING)
        raise Impossible(
            f"The source never has “{settings.show(items[-counts.order :])}”, so nothing follows it. "
            "Try another --start (case counts), or add --smoothing kneser-ney."
        )
