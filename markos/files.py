"""Writing a file so that a reader sees the old one or the new one, never a part."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from markos.errors import BadModel

StrPath = str | os.PathLike[str]


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one message."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise BadModel(f"Can't write {path}: {cause}. Check the disk and the folder, or use another path.") from error


@contextlib.contextmanager
def replacing(path: Path, *, like: Path | None = None) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once the block ends without error.

    It gets the permissions of `like`, by default the file that it replaces, so private text stays private.
    """
    target = Path(os.path.realpath(path))
    partial = target.with_name(f"{target.name}.{os.urandom(4).hex()}.partial")
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                with contextlib.suppress(FileNotFoundError):
                    partial.chmod((like or target).stat().st_mode & 0o777)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


def keep_previous(path: Path) -> Path:
    """Copy a model that is about to be replaced, and return the copy's path."""
    previous = beside(path, "previous")
    with replacing(previous, like=path) as copy:
        copy.write(path.read_bytes())
    return previous


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process is changing `path`. The lock dies with the process that holds it."""
    import logging

    from filelock import FileLock, Timeout

    lock = FileLock(beside(Path(os.path.realpath(path)), "lock"))
    with writing(path):
        try:
            lock.acquire(timeout=2)
        except Timeout:
            logging.getLogger("markos").warning("Waiting for another markos to finish with %s.", path)
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
