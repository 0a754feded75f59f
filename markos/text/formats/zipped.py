"""Unpacking zip files, within limits."""

import contextlib
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO

from markos.errors import BadInput, MarkosError
from markos.text.characters import printable
from markos.text.limits import MEGABYTE, size_limit
from markos.text.sources import HEAD_BYTES, Entry

# zipfile raises RuntimeError for a password, and its subclass NotImplementedError for an unknown feature.
# XML parsers raise SyntaxError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, EOFError, RuntimeError, OverflowError)
_ENCRYPTED = 1  # a flag of a member


@contextlib.contextmanager
def opened(file: BinaryIO, name: str, expected: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except MarkosError:
        raise
    except (*_DAMAGE, OSError) as error:
        raise BadInput(f"{name} is damaged, or is not {expected}. Download it again, or convert it to .txt.") from error


def limit_size(archive: zipfile.ZipFile, paths: Iterable[str], limit: int, name: str) -> None:
    if sum(archive.getinfo(path).file_size for path in paths) > limit:
        raise too_large_unpacked(name, limit)


def unpack(archive: zipfile.ZipFile, path: str, most: int | None = None) -> bytes:
    """No more than the size that the archive declares, which may be a lie."""
    member = archive.getinfo(path)
    if member.flag_bits & _ENCRYPTED:
        raise BadInput(f"{printable(path)} is locked with a password. Unpack the archive, and give the folder.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile can't bound the others
        raise BadInput(f"{printable(path)} is packed in an unusual way. Unpack the archive, and give the folder.")
    with archive.open(member) as file:
        return file.read(most or member.file_size)


def entries(archive: zipfile.ZipFile, name: str) -> list[Entry]:
    """The files that aren't hidden, in sorted order. Those that are read share the limit of one file of their kind."""
    unpacked: Counter[int] = Counter()

    def read(path: str) -> bytes:
        limit = size_limit(path)
        unpacked[limit] += archive.getinfo(path).file_size
        if unpacked[limit] > limit:
            raise too_large_unpacked(name, limit)
        return unpack(archive, path)

    paths = {member.replace("\\", "/").removeprefix("./"): member for member in archive.namelist()}
    return [
        Entry(printable(f"{name}/{path}"), path, partial(read, member), partial(unpack, archive, member, HEAD_BYTES))
        for path, member in sorted(paths.items())
        if not any(part.startswith(".") or part == "__MACOSX" for part in path.split("/")) and not path.endswith("/")
    ]


def too_large_unpacked(name: str, limit: int) -> BadInput:
    return BadInput(
        f"{name} is too large when unpacked: the limit is {limit // MEGABYTE} MB. Give its text in smaller files."
    )
