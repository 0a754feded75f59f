"""Finding files and getting their bytes."""

import logging
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

from markos.errors import BadInput
from markos.text.characters import printable
from markos.text.limits import MAX_FILE_BYTES, MAX_NESTING, MEGABYTE, too_large

STDIN_NAME = "stdin"
_LOG = logging.getLogger("markos")


def file_bytes(path: str) -> bytes:
    name = printable(path)
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise too_large(name, MAX_FILE_BYTES)
            return _within_limit(file, name)
    except (FileNotFoundError, ValueError) as error:
        raise BadInput(f"Can't find {name}: there is no such file. Check the path.") from error
    except OSError as error:
        raise BadInput(f"Can't read {name}: {error.strerror}. Check the path and its permissions.") from error


def stdin_bytes() -> bytes:
    try:
        if sys.stdin.isatty():
            _LOG.warning("Reading standard input. End it with Ctrl-D, or stop with Ctrl-C and name a file.")
        return _within_limit(sys.stdin.buffer, STDIN_NAME)
    except (AttributeError, OSError, ValueError) as error:  # it is closed, or was replaced
        raise BadInput("Can't read standard input. Name a file instead.") from error


def walk(folder: str, depth: int = 0) -> Iterator[str]:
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
            yield from walk(entry.path, depth + 1)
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
