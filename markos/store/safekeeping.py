"""Replacing a saved model of either kind, tree or chain, so that no failure loses anything or shows it to anyone."""

import contextlib
import glob
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from markos.files import PRIVATE_FILE, beside, copy_access, locked, real, replacing, writing

# Whether the file at a path is a sound model, and not a damaged one. It raises `BadModel` for any other file.
IsSound = Callable[[Path], bool]


def check_target(path: Path, is_sound: IsSound) -> None:
    """Refuse a path where saving would destroy anything but a model."""
    with writing(path):
        if path.exists() and is_sound(path) and (previous := beside(path, "previous")).exists():
            is_sound(previous)


@contextlib.contextmanager
def changing(path: Path, is_sound: IsSound) -> Iterator[None]:
    """Hold the model against other writers, having checked that it may be replaced and can be."""
    check_target(path, is_sound)
    with locked(path):
        with writing(path):
            for abandoned in partial_files(real(path)):
                abandoned.unlink(missing_ok=True)
            trial = beside(path, "trial.partial")
            trial.touch(PRIVATE_FILE)
            trial.unlink()
        match_access(path)
        yield


def partial_files(path: Path) -> list[Path]:
    """What writers left of this file and those beside it, when they were killed."""
    return list(path.parent.glob(f"{glob.escape(path.name)}.*.partial"))


def replace(path: Path, pieces: Iterable[bytes | memoryview], is_sound: IsSound, *, keep: bool = True) -> Path | None:
    """Write a model, while `changing` it. With `keep`, one that differs is copied first, and the copy is returned."""
    import filecmp
    import shutil

    previous = beside(path, "previous")
    with replacing(path) as file:
        file.writelines(pieces)
        file.flush()  # first, so that a full disk changes nothing
        if not (keep and path.exists() and path.stat().st_size) or filecmp.cmp(file.name, path, shallow=False):
            return None
        if previous.exists() and not is_sound(path):
            return None  # a damaged model never pushes out a sound one
        beside(previous, "index").unlink(missing_ok=True)
        with replacing(previous, like=path) as copy, path.open("rb") as original:
            shutil.copyfileobj(original, copy)
    return previous


def match_access(path: Path) -> None:
    """Follow a `chmod` of the model: its index is as open as it is, and no file beside it is more so."""
    with contextlib.suppress(OSError):
        copy_access(path, beside(path, "index"))
    for suffix in ("previous", "previous.index", "checkpoint", "lock"):
        with contextlib.suppress(OSError):
            other = beside(path, suffix)
            mode = other.stat().st_mode & 0o777
            if excess := mode & ~path.stat().st_mode & 0o077:
                other.chmod(mode & ~excess)
