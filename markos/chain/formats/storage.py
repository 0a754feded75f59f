"""The saved chain: a line `markos-chain VERSION LENGTH CRC32`, then that many bytes of MessagePack."""

import contextlib
import re
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

import msgspec
import numpy as np
from numpy.typing import NDArray

from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import Counts
from markos.chain.counting.smoothing import Smoothing
from markos.chain.reading.settings import Settings
from markos.chain.reading.vocabulary import Item, Vocabulary
from markos.errors import BadModel
from markos.files import beside
from markos.store import safekeeping

DEFAULT_PATH = "db/chain.bin"
FORMAT, VERSION = "markos-chain", 1
_MAGIC, _TREE_MAGIC = FORMAT.encode() + b" ", b'{"format":"markos"'
_HEADER = re.compile(rb"markos-chain (\d+) (?:(\d+) ([0-9a-f]{8})\n)?")
_LONGEST_HEADER = 64


class _Array(msgspec.Struct):
    type: Literal["|u1", "<u2", "<u4", "<f8"]
    data: memoryview

    @classmethod
    def of(cls, values: NDArray[Any]) -> "_Array":
        """In the narrowest type that loses nothing."""
        largest = values.max(initial=0)
        name: Any = "|u1" if largest < 2**8 else "<u2" if largest < 2**16 else "<u4" if largest < 2**32 else "<f8"
        if values.dtype.kind == "f" and not np.array_equal(values.astype(name), values):
            name = "<f8"
        return cls(name, values.astype(name).data.cast("B"))

    def integers(self) -> NDArray[np.int32]:
        return np.frombuffer(self.data, self.type).astype(np.int32, casting="same_kind")

    def floats(self) -> NDArray[np.float64]:
        return np.frombuffer(self.data, self.type).astype(np.float64)


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    settings: Settings
    smoothing: Smoothing
    vocabulary: list[Item]
    kept: int
    forms: dict[str, str]
    parents: _Array
    items: _Array
    counts: _Array
    source: _Array


def check_target(path: Path) -> None:
    """Refuse a path where saving would destroy anything but a chain."""
    safekeeping.check_target(path, _is_sound)


def _is_sound(path: Path) -> bool:
    what = "a folder or a device"
    if path.is_file():
        with path.open("rb") as file:
            start = file.readline(_LONGEST_HEADER)
            if _MAGIC.startswith(start[: len(_MAGIC)]):
                header = _HEADER.match(start)
                return bool(header and (int(header[1]) > VERSION or header[3] == b"%08x" % crc32(file.read())))
        what = "a tree model" if start.startswith(_TREE_MAGIC) else "a file that isn't a markos chain"
    raise BadModel(f"{path} is {what}, and won't be overwritten. Choose another file with --db.")


def save(contents: ChainContents, path: Path) -> Path | None:
    """Returns where the chain that was at `path` is kept, if there was another one."""
    settings, smoothing, vocabulary, counts, source = contents
    arrays = map(_Array.of, (counts.parents, counts.items, counts.counts, source))
    try:
        body = msgspec.msgpack.encode(
            _Body(settings, smoothing, vocabulary.items, vocabulary.size, vocabulary.forms, *arrays)
        )
    except (OverflowError, UnicodeError) as error:
        raise BadModel(f"An item of this chain can't be saved: {error}. Train on plainer items.") from error
    header = f"{FORMAT} {VERSION} {len(body)} {crc32(body):08x}\n".encode()
    with safekeeping.changing(path, _is_sound):
        return safekeeping.replace(path, [header, body], _is_sound)


def load(path: Path) -> ChainContents:
    safekeeping.match_access(path)
    try:
        with path.open("rb") as file:
            start = file.readline(_LONGEST_HEADER)
            length, checksum = _read_header(start, path)
            data = file.read()
    except FileNotFoundError:
        raise BadModel(f"There is no chain at {path}. Run `markos chain train FILE` first, or give --db.") from None
    except OSError as error:
        raise BadModel(f"Can't read {path}: {error.strerror}. Check the path.") from error
    if len(data) < length:
        raise _broken(path, "is cut short")
    if len(data) == length and crc32(data) == checksum:
        with contextlib.suppress(msgspec.DecodeError, ValueError, TypeError):
            body = msgspec.msgpack.decode(data, type=_Body)
            vocabulary = Vocabulary(body.vocabulary, body.kept, body.forms)
            counts = Counts(body.parents.integers(), body.items.integers(), body.counts.floats())
            contents = ChainContents(body.settings, body.smoothing, vocabulary, counts, body.source.integers())
            if contents.is_sound():
                return contents
    raise _broken(path, "is damaged")


def _read_header(start: bytes, path: Path) -> tuple[int, int]:
    if start.startswith(_TREE_MAGIC):
        raise BadModel(f"{path} is a tree model, not a chain. Use `markos gen`, or run `markos chain train`.")
    if not _MAGIC.startswith(start[: len(_MAGIC)]):
        raise BadModel(f"{path} isn't a markos chain. Give --db a file that `markos chain train` wrote.")
    header = _HEADER.match(start)
    if header:
        check_version(int(header[1]), path)
    if not header or not header[2]:
        raise _broken(path, "is damaged" if start.endswith(b"\n") else "is cut short" if start else "is empty")
    return int(header[2]), int(header[3], 16)


def check_version(version: int, path: Path) -> None:
    if version > VERSION:
        raise BadModel(
            f"{path} was written by a newer markos (format {version}; this one reads {VERSION}). "
            "Upgrade markos, or train again."
        )


def _broken(path: Path, how: str) -> BadModel:
    previous = beside(path, "previous")
    return BadModel(f"{path} {how}. Train it again, or restore {previous if previous.exists() else 'a copy'}.")
