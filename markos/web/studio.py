"""One model, and all that the page does with it."""

import tempfile
import threading
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from markos.chain.model import Chain
from markos.chain.writing.request import ChainOptions
from markos.errors import BadRequest, Shortfall
from markos.generate.line import Line
from markos.generate.request import phrase_of
from markos.model import Model
from markos.text.words import fold
from markos.verse.poem import Poem
from markos.web.order import SENTENCE, Order
from markos.web.regrowing import regrow_near
from markos.web.shelf import Shelf
from markos.web.views import View, line_view, passages, short_name

DOWNLOAD_NAME = "markos-model.json"


class Studio:
    """Neither a model nor a chain is thread-safe, so each method holds the lock."""

    def __init__(self, model: Model, db: str | None = None) -> None:
        """`db` is the file that the model came from, if any."""
        self._model, self._db = model, db
        self._lock = threading.Lock()
        self._shelf = Shelf()
        self._chain = lru_cache(1)(self._train_chain)
        info = model.info()
        self.summary = {
            "sources": [short_name(source["name"]) for source in info["sources"]],
            "sentences": info["sentences"],
            "words": info["words"],
            "saved": db is not None,
        }

    def write(self, order: Order) -> View:
        """As many sentences or poems as there are, and the reason if they are too few."""
        write = self._model.sentences if order.form == SENTENCE else partial(self._model.poems, order.form)
        included = {word for phrase in order.wishes.include for word in phrase_of(phrase)}
        with self._lock:
            found, refusal = _as_many_as_there_are(lambda: write(order.count, **order.keywords()))
            results = [self._result(each, included) for each in found]
        command = order.command(self._db or DOWNLOAD_NAME)
        return {"results": results, "refusal": refusal, "seed": order.seed, "command": command}

    def regrow(self, key: str, node: int, pins: Collection[int], seed: int) -> View:
        with self._lock:
            line = self._shelf.get(key)
            if not all(0 <= each < len(line.tree) for each in pins):
                raise BadRequest(f"A pin is the place of a word, from 0 to {len(line.tree) - 1}.")
            new = regrow_near(line, node, pins, seed)
            return line_view(new.line, self._shelf.put(new.line), new.pins, new.fresh)

    def write_serially(self, order: Order, context: int) -> View:
        """An n-gram chain's answer to the same order, and the flags that it can't follow."""
        keywords = order.keywords()
        followed = {name: value for name, value in keywords.items() if name in ChainOptions.__annotations__}
        with self._lock:
            found, refusal = _as_many_as_there_are(lambda: self._chain(context).sentences(order.count, **followed))
        ignored = ["--" + name.replace("_", "-") for name in keywords if name not in followed]
        return {"sentences": found, "refusal": refusal, "ignored": ignored}

    def model_file(self) -> bytes:
        """Saving leaves the text in several files, so it happens in a private folder that is then removed."""
        with self._lock, tempfile.TemporaryDirectory(prefix="markos-") as folder:
            path = Path(folder, DOWNLOAD_NAME)
            self._model.save(path)
            return path.read_bytes()

    def _result(self, written: Line | Poem, included: Collection[str]) -> View:
        """Words that had to appear start out pinned."""
        parts = []
        for line, text in passages(written):
            pins = [node for node, word in enumerate(line.tree) if fold(word.form) in included]
            parts.append({"text": text, "line": line_view(line, self._shelf.put(line), pins)})
        return {"text": str(written), "passages": parts}

    def _train_chain(self, context: int) -> Chain:
        return Chain.train([tree.text for tree in self._model.trees], context, lines=True)


def _as_many_as_there_are(write: Callable[[], Sequence[Any]]) -> tuple[Sequence[Any], str | None]:
    try:
        return write(), None
    except Shortfall as error:
        return error.found, str(error)
