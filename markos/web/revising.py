"""Writing and revising for the page.

The page names a sentence or poem by its recipe: the order that wrote it, and the edits since. Each is seeded, so
whatever has dropped out of memory, as all does in a restart, is made again.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial
from typing import Annotated

import msgspec

from markos.caching import latest
from markos.errors import BadRequest, MarkosError, Shortfall
from markos.generate.line import Line
from markos.model import Model
from markos.verse.poem import Poem
from markos.verse.replacing import poem_replacements
from markos.web.order import SENTENCE, Order, new_seed
from markos.web.views import Row, View, Written, piece_view, rows_of

_OFFERED = 5
_MOST_ORDERS, _MOST_VERSIONS = 6, 40  # in memory: a poem holds on to its grammars
Place = Annotated[int, msgspec.Meta(ge=0)]


class Outdated(MarkosError):
    """A recipe no longer gives the text that it once did."""


class Edit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    line: Place = 0
    word: Place | None = None  # with none, a poem's whole line is redone
    pins: tuple[Place, ...] = ()  # words of that line
    locks: tuple[Place, ...] = ()  # lines
    seen: Place = 0  # how many of the recipe's lines had been seen
    seed: int = msgspec.field(default_factory=new_seed)
    text: str = ""  # of the version that was chosen


class Recipe(msgspec.Struct, forbid_unknown_fields=True):
    order: Order
    text: str  # which of the order's results
    edits: tuple[Edit, ...] = ()
    seen: tuple[str, ...] = ()  # each line that has been shown, in turn


class Results:
    """What one order gave, and the versions that have been made of it."""

    def __init__(self, model: Model, order: Order) -> None:
        write = model.sentences if order.form == SENTENCE else partial(model.poems, order.form)
        self.refusal: str | None = None
        try:
            self.found: Sequence[Written] = write(order.count, **order.keywords())
        except Shortfall as error:
            self.found, self.refusal = error.found, str(error)
        self._lock = threading.RLock()
        self._versions: OrderedDict[tuple[str, tuple[Edit, ...]], Written] = OrderedDict()
        self._last_offer: dict[tuple[str, tuple[Edit, ...]], Written] = {}

    def version(self, recipe: Recipe) -> Written:
        with self._lock:
            known = {**self._versions, **self._last_offer}
            done = next((at for at in range(len(recipe.edits), 0, -1) if (recipe.text, recipe.edits[:at]) in known), 0)
            written = known[recipe.text, recipe.edits[:done]] if done else _named(self.found, recipe.text)
            for edit in recipe.edits[done:]:
                written = _named(_edited(written, edit, recipe.seen), edit.text)
            self._versions[recipe.text, recipe.edits] = written
            self._versions.move_to_end((recipe.text, recipe.edits))
            if len(self._versions) > _MOST_VERSIONS:
                self._versions.popitem(last=False)
            return written

    def offer(self, recipe: Recipe, edit: Edit) -> list[View]:
        """The versions that an edit could give, the best first."""
        with self._lock:
            old = self.version(recipe)
            edit = msgspec.structs.replace(edit, seen=len(recipe.seen))
            options = {msgspec.structs.replace(edit, text=str(new)): new for new in _edited(old, edit, recipe.seen)}
            self._last_offer = {(recipe.text, (*recipe.edits, chosen)): new for chosen, new in options.items()}
            return [_option_view(old, chosen, new) for chosen, new in options.items()]


class RecentResults:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._results = latest(_MOST_ORDERS, _results_of)

    def of(self, model: Model, order: Order) -> Results:
        return self._results(model, msgspec.json.encode(order))


def _results_of(model: Model, order: bytes) -> Results:
    return Results(model, msgspec.json.decode(order, type=Order))


def row_at(written: Written, line: int) -> Row:
    rows = rows_of(written)
    if line >= len(rows):
        raise BadRequest(f"A line is a place from 0 to {len(rows) - 1}.")
    return rows[line]


def _named(found: Sequence[Written], text: str) -> Written:
    for written in found:
        if written == text:
            return written
    raise Outdated(
        "The model, or markos, has changed since this was written, so it can't be regrown. Copy it, or star it."
    )


def _edited(written: Written, edit: Edit, seen: Sequence[str]) -> Sequence[Written]:
    nodes, unlike = row_at(written, edit.line).nodes, seen[: edit.seen]
    if isinstance(written, Poem) and edit.word is None and not edit.pins:
        return [written.redo(edit.line, locked=edit.locks, seed=edit.seed)]
    if edit.word is None or max([edit.word, *edit.pins]) >= len(nodes):
        raise BadRequest(f"A word is a place in its line, from 0 to {len(nodes) - 1}.")
    node, keep = nodes[edit.word], [nodes[pin] for pin in edit.pins]
    if isinstance(written, Line):
        return written.replacements(node, _OFFERED, keep=keep, unlike=unlike, seed=edit.seed)
    return poem_replacements(
        written, edit.line, node, _OFFERED, keep=keep, unlike=unlike, locked=edit.locks, seed=edit.seed
    )


def _option_view(old: Written, edit: Edit, new: Written) -> View:
    """`same` pairs the places of the words that read as before. `pins` are where the pinned words have gone."""
    before, after = row_at(old, edit.line), row_at(new, edit.line)
    was_said, now_said = ([row.sentence.tree[node].spelling.lower() for node in row.nodes] for row in (before, after))
    blocks = SequenceMatcher(None, was_said, now_said, autojunk=False).get_matching_blocks()
    same = [(was + step, now + step) for was, now, size in blocks for step in range(size)]
    moved = (after.sentence.kept.get(before.nodes[pin], -1) for pin in edit.pins)
    pins = [after.nodes.index(node) for node in moved if node in after.nodes]
    return {"edit": msgspec.to_builtins(edit), "piece": piece_view(new), "same": same, "pins": pins}
