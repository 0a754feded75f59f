"""The choices open to a sentence part way through, given what was asked of it."""

import math
from collections.abc import Callable
from typing import NamedTuple

from markos.chain.arrays import Floats, Ints
from markos.chain.counting.estimate import Estimate
from markos.chain.reading.tokens import is_word
from markos.chain.reading.vocabulary import END
from markos.chain.writing.lookahead import Lengths
from markos.chain.writing.opening import Opening
from markos.chain.writing.request import ChainRequest
from markos.chain.writing.tables import ChainTables
from markos.errors import Impossible
from markos.text.copy_limit import ID_BYTES, LONGEST_RUN, CopyIndex, allowed_run

_ITEMS_PER_WORD = 4  # generous, for a sentence of a set length that is mostly punctuation


class Position(NamedTuple):
    ids: tuple[int, ...]  # those drawn, after the opening
    state: int
    left: int  # of the length
    room: float  # of the characters
    packed: bytes  # the last few words, for the copy limit


class Guide:
    """A `ChoiceTree` whose leaves are the sentences that fit a request."""

    def __init__(
        self,
        tables: ChainTables,
        request: ChainRequest,
        opening: Opening,
        estimate: Estimate | None,
        index: CopyIndex | None,
    ) -> None:
        self._tables, self._opening, self._estimate, self._index = tables, opening, estimate, index
        self.met_copy = self.cut_off = False
        self._lengths: Lengths | None = None
        self._shortest: Floats | None = None
        by_word, left, room = tables.contents.settings.level == "word", 0, math.inf
        if bounds := request.bounds():
            words_only = by_word and request.words is not None
            spent = sum(map(is_word, opening.forms)) if words_only else len(opening.forms)
            least, left = (bound - spent for bound in bounds)
            if left < 0:
                raise Impossible("--start is already longer than the length asked for. Shorten it, or ask for more.")
            self._lengths = tables.lengths(words_only, least, left)
        if request.max_chars:
            most = request.max_chars + by_word  # the first word has no space before it
            room = most - sum(tables.width(str(form)) for form in opening.forms)
            self._shortest = tables.shortest(most)
        self._longest = tables.longest + _ITEMS_PER_WORD * left
        self._run = allowed_run(bounds[1] if bounds else 2 * LONGEST_RUN, request.run)  # the most that any may copy
        self.start = Position((), opening.state, left, room, tables.novelty.pack_forms(opening.forms) if index else b"")

    def choices(self, at: Position) -> tuple[Floats, Callable[[int], Position | None]]:
        seen = self._tables.moves
        moves: Ints | slice
        if self._estimate:
            weights, moves = self._estimate.distribution([*self._opening.history, *at.ids])
            weights *= seen.allowed[moves]
        else:
            moves = seen.counts.children(at.state)
            weights = seen.weights[moves].copy()
        if self._lengths:
            weights *= self._lengths.chances(moves, at.left)
        if self._shortest is not None:
            weights *= self._shortest[moves] <= at.room
        if self._is_hopeless(at):
            weights[:] = 0
        return weights, lambda choice: self._after(
            at, moves.start + choice if isinstance(moves, slice) else moves[choice]
        )

    def _after(self, at: Position, move: int) -> Position | None:
        tables = self._tables
        item = int(tables.contents.counts.items[move])
        if item == END:
            return None
        return Position(
            (*at.ids, item),
            int(tables.moves.targets[move]),
            at.left - bool(self._lengths and self._lengths.costs[item]),
            at.room if self._shortest is None else at.room - tables.widths[item],
            at.packed[-self._run * ID_BYTES :] + tables.novelty.packed[item] if self._index else b"",
        )

    def _is_hopeless(self, at: Position) -> bool:
        if len(at.ids) > self._longest:
            self.cut_off = True
            return True
        if self._index and len(at.packed) > self._run * ID_BYTES and not self._index.allows(at.packed, self._run):
            self.met_copy = True
            return True
        return False
