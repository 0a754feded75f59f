"""Changing a model file, and the files beside it, so that no failure loses anything."""

import contextlib
import glob
import logging
import os
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from markos.corpus.source import Source
from markos.errors import BadModel
from markos.files import beside, keep_previous, locked, replacing, writing
from markos.store.contents import Contents, Saved
from markos.store.document import Damaged, check_header, encode
from markos.store.index import write_index

_LOG = logging.getLogger("markos")


@contextlib.contextmanager
def changing(path: Path) -> Iterator[None]:
    """Hold the model against other writers, having checked that it may be replaced and can be."""
    _holds_model(path)
    with locked(path):
        with writing(path):
            real = Path(os.path.realpath(path))
            for abandoned in real.parent.glob(f"{glob.escape(real.name)}.*.partial"):
                abandoned.unlink(missing_ok=True)
            trial = beside(real, "trial.partial")
            trial.touch()
            trial.unlink()
        yield


def _holds_model(path: Path) -> bool:
    """Whether a sound model is there. Any other file, but for an empty one or a damaged model, is refused."""
    try:
        with writing(path):
            if not path.exists():
                return False
            if not path.is_file():
                raise BadModel(f"{path} is not a file. Give --db a file's name, such as {path / 'db.json'}.")
            check_header(path.read_bytes(), str(path))
    except Damaged:
        return False
    return True


def save(path: Path, contents: Contents) -> None:
    """Call this while `changing` the path."""
    previous = beside(path, "previous")
    # A damaged model never pushes out a sound one.
    keeps = _holds_model(path) or (path.exists() and path.stat().st_size > 0 and not previous.exists())
    if keeps:
        _holds_model(previous)
    _write(path, contents, keeps=keeps)


def _write(path: Path, contents: Contents, *, keeps: bool = False, indexed: bool = True) -> None:
    tables = contents.tables if indexed else None
    content = b"".join(encode(contents.sources, contents.frames))
    with replacing(path) as file:
        file.write(content)
        file.flush()
        previous = keep_previous(path) if keeps and path.read_bytes() != content else None
    if previous:
        _LOG.warning("Kept the previous model as %s.", previous)
    if tables:
        write_index(path, sha256(content).hexdigest(), tables)


def forget(path: Path, name: str) -> int:
    """Remove a source from the model and from all that is kept beside it. Returns how many sources remain."""
    Saved(path)
    with changing(path):
        previous = beside(path, "previous")
        current, earlier = Saved(path).sources, _readable(previous)
        unwanted = _named(current, name) or _named(earlier, name)
        if not unwanted:
            names = ", ".join(dict.fromkeys(source.name for source in current))
            raise BadModel(f"{path} has no source called {name!r}. Its sources are: {names}.")
        marks = {mark for source in unwanted for mark in (source.name, source.digest)}
        # The model changes last, so a run that is cut short can be repeated.
        with writing(path):
            for derived in (beside(path, "checkpoint"), beside(path, "index"), beside(previous, "index")):
                derived.unlink(missing_ok=True)
            for file, sources in ((previous, earlier), (path, current)):
                remaining = [source for source in sources if marks.isdisjoint((source.name, source.digest))]
                if not remaining:
                    Path(os.path.realpath(file)).unlink(missing_ok=True)
                elif len(remaining) < len(sources):
                    _write(file, Contents(remaining), indexed=file == path)
        return len(remaining)


def _readable(path: Path) -> list[Source]:
    """A damaged model has none, so it is deleted: there is no telling what it holds."""
    try:
        return Saved(path).sources if path.exists() else []
    except Damaged:
        return []


def _named(sources: list[Source], name: str) -> list[Source]:
    """The sources with this name or path, or else the one whose file is called this."""
    if exact := [source for source in sources if os.path.abspath(source.name) == os.path.abspath(name)]:
        return exact
    near = [source for source in sources if name in (Path(source.name).name, Path(source.name).stem)]
    if len(names := dict.fromkeys(source.name for source in near)) > 1:
        raise BadModel(f"{name!r} could be {' or '.join(names)}. Give the whole name.")
    return near
