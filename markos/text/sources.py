"""Finding files and getting their bytes."""

import contextlib
import logging
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO, NamedTuple

from markos.errors import BadInput, BadRequest
from markos.files import StrPath
from markos.text.characters import printable
from markos.text.limits import MAX_FILE_BYTES, MAX_NESTING, MEGABYTE, size_limit, too_large

STDIN_NAME = "stdin"
HEAD_BYTES = 4096
_LOG = logging.getLogger("markos")


class FileOrigin(NamedTuple):
    """Where a file was met."""

    named: bool = True  # by the user, and not found in a folder or an archive
    neighbour: Callable[[str], bytes] = lambda name: b""  # a file beside it, or nothing if there is none


class Entry(NamedTuple):
    """A file in a folder or an archive."""

    name: str  # as messages give it
    path: str  # from the top, with forward slashes
    read: Callable[[], bytes]
    head: Callable[[], bytes]  # its first HEAD_BYTES
    on_disk: str | None = None


def path_string(path: StrPath) -> str:
    try:
        return os.fsdecode(path)
    except TypeError:
        raise BadRequest(f"A path can't be {type(path).__name__}. Give each one as a string or a Path.") from None


@contextlib.contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:
            yield file
    except FileNotFoundError as error:
        raise BadInput(f"Can't find {printable(path)}: there is no such file. Check the path.") from error
    except OSError as error:
        raise BadInput(
            f"Can't read {printable(path)}: {error.strerror}. Check the path and its permissions."
        ) from error


def file_bytes(path: str) -> bytes:
    name, limit = printable(path), size_limit(path)
    if "\0" in path:
        raise BadInput(f"Can't find {name}: there is no such file. Check the path.")
    with opened(path) as file:
        size = os.fstat(file.fileno()).st_size
        if size > limit:
            raise too_large(name, limit)
        return file.read(size) if size else _within_limit(file, name)


def file_head(path: str) -> bytes:
    with opened(path) as file:
        return file.read(HEAD_BYTES)


def beside(path: str, name: str) -> bytes:
    neighbour = os.path.join(os.path.dirname(path), name)
    return file_bytes(neighbour) if os.path.isfile(neighbour) else b""


def folder_entries(folder: str) -> list[Entry]:
    return [
        Entry(
            printable(path),
            os.path.relpath(path, folder).replace(os.sep, "/"),
            partial(file_bytes, path),
            partial(file_head, path),
            path,
        )
        for path in _walk(folder)
    ]


def stdin_bytes() -> bytes:
    try:
        if sys.stdin.isatty():
            _LOG.warning("Reading standard input. End it with Ctrl-D, or stop with Ctrl-C and name a file.")
        return _within_limit(sys.stdin.buffer, STDIN_NAME)
    except (AttributeError, OSError, ValueError) as error:  # it is closed, or was replaced
        raise BadInput("Can't read standard input. Name a file instead.") from error


def _walk(folder: str, depth: int = 0) -> Iterator[str]:
    """The files under `folder` that aren't hidden, in sorted order. Links to folders aren't followed."""
    if depth > MAX_NESTING:
        raise BadInput(f"{printable(folder)} is over {MAX_NESTING} folders deep. Move its files higher up.")
    try:
        with os.scandir(folder) as listing:
            entries = sorted((entry for entry in listing if not entry.name.startswith(".")), key=lambda e: e.name)
    except OSError as error:
        raise BadInput(f"Can't read {printable(folder)}: {error.strerror}. Check its permissions.") from error
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, depth + 1)
        elif os.path.isfile(entry.path):
            yield entry.path
        else:
            _LOG.warning("Skipped %s: it is not an ordinary file.", printable(entry.path))


def _within_limit(stream: BinaryIO, name: str) -> bytes:
    """A pipe has no size to ask for, and may never end."""
    chunks = []
    size = 0
    while chunk := stream.read(4 * MEGABYTE):
        size += len(chunk)
        if size > MAX_FILE_BYTES:
            raise too_large(name, MAX_FILE_BYTES)
        chunks.append(chunk)
    return b"".join(chunks)
