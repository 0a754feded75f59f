"""The models that the page can choose from: the one named by --db, and those that were trained in the page."""

import os
import shutil
import threading
import time
from functools import lru_cache
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePath

import msgspec

from markos.chain.model import Chain
from markos.errors import BadModel
from markos.files import replacing, writing
from markos.model import Model, load, mix

_MOST_OPEN = 3
_NAMES_SHOWN = 3


class ModelSummary(msgspec.Struct):
    id: str
    name: str
    sentences: int
    words: int
    path: str = ""
    added: float = 0  # when it was trained in the page; 0 for the model of --db


class Models:
    """Each that is trained has a folder of its own, and is listed once its summary is there."""

    def __init__(self, folder: Path, db: Path | None = None) -> None:
        self._folder, self._changing = folder, threading.Lock()
        self._given: list[ModelSummary] = []
        self._given_model = model = load(db) if db else None
        if db and model:
            names = [PurePath(source["name"]).name for source in model.info()["sources"]]
            name = ", ".join(names[:_NAMES_SHOWN]) + f" and {len(names) - _NAMES_SHOWN:,} more" * (
                len(names) > _NAMES_SHOWN
            )
            self._given = [_summary(model_id(os.path.abspath(db)), name, model, path=db.as_posix())]
        self._load = lru_cache(_MOST_OPEN)(load)
        self._mix = lru_cache(1)(lambda *models: mix(models))
        self._chain = lru_cache(1)(_train_chain)

    def summaries(self) -> list[ModelSummary]:
        """The model of --db, and then the newest first."""
        trained = filter(None, map(_read_summary, self._folder.glob("*/summary.json")))
        return [*self._given, *sorted(trained, key=lambda each: -each.added)]

    def summary(self, id: str | None) -> ModelSummary:
        """With no `id`, the first."""
        for each in self.summaries():
            if id in (None, each.id):
                return each
        if id is None:
            raise BadModel("There is no model yet. Paste or drop a text to learn from.")
        raise BadModel("That model has been removed, or markos serve was started without it. Choose another.")

    def open(self, *ids: str | None) -> Model:
        """One model, or a mix of several."""
        summaries = map(self.summary, ids)
        first, *others = (self._load(each.path) if each.added else self._given_model for each in summaries)
        assert first
        return self._mix(first, *others) if others else first

    def chain(self, model: Model, order: int) -> Chain:
        """A serial chain on the same text."""
        with self._changing:
            return self._chain(model, order)

    def add(self, id: str, name: str, model: Model) -> None:
        with self._changing:
            taken = {each.name for each in self.summaries() if each.id != id}
            numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
            summary = _summary(id, next(each for each in numbered if each not in taken), model, added=time.time())
            model.save(self._folder / id / "model.json")
            with replacing(self._folder / id / "summary.json") as file:
                file.write(msgspec.json.encode(summary))

    def remove(self, id: str) -> None:
        summary = self.summary(id)
        if not summary.added:
            raise BadModel(f"{summary.path} is a file of your own, which the page never changes. Delete it yourself.")
        with self._changing, writing(self._folder / id):
            shutil.rmtree(self._folder / id)
            for cache in (self._load, self._mix, self._chain):
                cache.cache_clear()


def model_id(*what: object) -> str:
    return sha256(repr(what).encode(errors="replace")).hexdigest()[:12]


def _summary(id: str, name: str, model: Model, path: str = "", added: float = 0) -> ModelSummary:
    info = model.info()
    return ModelSummary(id, name, info["sentences"], info["words"], path, added)


def _read_summary(path: Path) -> ModelSummary | None:
    """One that is damaged, or is just being removed, mustn't hide the others."""
    try:
        summary = msgspec.json.decode(path.read_bytes(), type=ModelSummary)
    except (OSError, msgspec.DecodeError):
        return None
    return msgspec.structs.replace(summary, id=path.parent.name, path=str(path.with_name("model.json")))


def _train_chain(model: Model, order: int) -> Chain:
    return Chain.train([tree.text for tree in model.trees], order, lines=True)
