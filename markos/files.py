"""Writing files that hold the user's text: privately, one writer at a time, and never leaving a part of one."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from markos.errors import BadModel

StrPath = str | os.PathLike[str]
PRIVATE_FILE, _PRIVATE_FOLDER, _GROUP = 0o600, 0o700, 0o070


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one message."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise BadModel(f"Can't write {path}: {cause}. Check the disk and the folder, or use another path.") from error


def real(path: Path) -> Path:
    """The file that a symbolic link leads to. Any other path stays as the user wrote it."""
    return Path(os.path.realpath(path)) if os.path.islink(path) else path


def beside(path: Path, suffix: str) -> Path:
    """A file that belongs with `path`. It is the same one by whatever link `path` is reached."""
    return Path(f"{real(path)}.{suffix}")


def privately(name: str, flags: int) -> int:
    """An `opener` for `open`: a file that it creates is the user's alone."""
    return os.open(name, flags, PRIVATE_FILE)


def make_folder(folder: Path) -> None:
    """Each folder that this creates is the user's alone."""
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir(_PRIVATE_FOLDER, exist_ok=True)


def copy_access(original: Path, copy: Path) -> None:
    """Open `copy` to those who may open `original`, if that exists, and to no one else."""
    try:
        wanted = original.stat()
    except FileNotFoundError:
        return
    mode, present = wanted.st_mode & 0o777, copy.stat()
    if (present.st_uid, present.st_gid) != (wanted.st_uid, wanted.st_gid):
        with contextlib.suppress(OSError):
            os.chown(copy, -1, wanted.st_gid)
            os.chown(copy, wanted.st_uid, -1)  # which only root can do
        if copy.stat().st_gid != wanted.st_gid:
            mode &= ~_GROUP
    if present.st_mode & 0o777 != mode:
        copy.chmod(mode)


@contextlib.contextmanager
def replacing(path: Path, *, like: Path | None = None) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once the block ends without error.

    It is as open as `like`, by default the file that it replaces. If there is none, it is private.
    """
    target, partial = real(path), beside(path, f"{os.urandom(4).hex()}.partial")
    with writing(path):
        make_folder(target.parent)
        try:
            with open(partial, "xb", opener=privately) as file:
                copy_access(like or target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process or thread is changing `path`. The lock dies with the process that holds it."""
    import logging

    from filelock import FileLock, Timeout

    with writing(path):
        make_folder(real(path).parent)
        mode = PRIVATE_FILE | (path.stat().st_mode & 0o666 if path.exists() else 0)
        file = beside(path, "lock")
        with contextlib.suppress(OSError):  # one that is there already follows a `chmod` of `path`
            file.chmod(mode)
        lock = FileLock(file, mode=mode)
        try:
            lock.acquire(timeout=2, poll_interval=0.002)
        except Timeout:
            logging.getLogger("markos").warning("Waiting for another markos to finish with %s.", path)
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
