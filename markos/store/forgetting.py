"""Taking a text out of a model, and out of every file that is kept beside it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from markos.corpus.frames import Frames, count_frames
from markos.corpus.source import Source
from markos.errors import BadModel
from markos.files import real, writing
from markos.store import saving
from markos.store.contents import Contents, Saved
from markos.store.document import Damaged
from markos.store.safekeeping import partial_files


def forget(path: Path, name: str) -> str:
    """Remove a source, and say what was done."""
    if not (path.exists() or _kept_with(path, "previous") or _unfinished(path)):
        Saved(path)  # which says that there is no model
    was_unfinished = bool(_unfinished(path))
    with saving.changing(path):
        # There is no telling which texts these hold.
        _delete(_unfinished(path))
        current = Saved(path) if path.exists() else None
        # The model changes last, so a run that is cut short can be repeated.
        models = {file: _undamaged(file) for file in _kept_with(path, "previous")} | {path: current}
        named = (_named(model.sources, name) for model in reversed(models.values()) if model)
        if not (unwanted := next(filter(None, named), None)):
            unfinished = f"Deleted an unfinished training of {path}, in case it held {name}."
            if was_unfinished and (not current or os.path.exists(name)):
                return unfinished
            names = ", ".join(dict.fromkeys(source.name for source in current.sources)) if current else "none"
            raise BadModel(
                f"{path} has no source called {name!r}. Its sources are: {names}." + f" {unfinished}" * was_unfinished
            )
        _delete(_kept_with(path, "index", "previous.index"))
        for file, model in models.items():
            _remove_sources(file, model, unwanted, indexed=file == path)
    return f"Forgot {name}." + f" It was the last text, so {path} is gone too." * bool(current and not path.exists())


def _places(path: Path) -> list[Path]:
    """Files may lie beside a link to the model too, as they do if the model was moved and a link left behind."""
    return list(dict.fromkeys([path, real(path)]))


def _kept_with(path: Path, *suffixes: str) -> list[Path]:
    return [file for place in _places(path) for suffix in suffixes if (file := Path(f"{place}.{suffix}")).exists()]


def _unfinished(path: Path) -> list[Path]:
    return _kept_with(path, "checkpoint") + [file for place in _places(path) for file in partial_files(place)]


def _delete(files: Iterable[Path]) -> None:
    for file in files:
        with writing(file):
            real(file).unlink(missing_ok=True)


def _undamaged(path: Path) -> Saved | None:
    model = Saved(path)
    try:
        return model if all([*source.trees] for source in model.sources) else None
    except Damaged:
        return None


def _named(sources: Sequence[Source], name: str) -> list[Source]:
    """The sources with this name or path, or else the one whose file is called this."""
    if exact := [source for source in sources if os.path.realpath(source.name) == os.path.realpath(name)]:
        return exact
    near = [source for source in sources if name in (Path(source.name).name, Path(source.name).stem)]
    if len(names := dict.fromkeys(source.name for source in near)) > 1:
        raise BadModel(f"{name!r} could be {' or '.join(names)}. Give the whole name.")
    return near


def _remove_sources(file: Path, model: Saved | None, unwanted: Sequence[Source], *, indexed: bool) -> None:
    """A damaged model is deleted: there is no telling what it holds."""
    marks = {mark for source in unwanted for mark in (source.name, source.digest)}
    kept: list[Source] = []
    removed: list[Source] = []
    for source in model.sources if model else ():
        (kept if marks.isdisjoint((source.name, source.digest)) else removed).append(source)
    if not model or not kept:
        _delete([file])
    elif removed:
        frames = _frames_without(model.frames, _frames_of(removed), _frames_of(kept))
        saving.write(file, Contents(kept, frames=frames), keep=False, indexed=indexed)


def _frames_of(sources: Sequence[Source]) -> Frames:
    return count_frames(tree for source in sources for tree in source.trees)


def _frames_without(saved: Frames, removed: Frames, kept: Frames) -> Frames:
    """Edits by hand stay, to the frames that the other texts have."""
    remaining: Frames = {}
    for placeholder, counts in saved.items():
        for frame in counts.keys() & kept.get(placeholder, {}).keys():
            count, less = counts[frame], removed.get(placeholder, {}).get(frame, 0)
            remaining.setdefault(placeholder, {})[frame] = max(count - less, min(count, 1))
    return count_frames((), remaining)
