"""The index: a model's `Tables`, kept beside it so that start-up needn't derive them. It is safe to delete.

The file is a signature of the model and of the code that derived it, a checksum of the rest, and the packed tables.
"""

import contextlib
import mmap
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from xxhash import xxh3_128

from markos.errors import BadModel
from markos.files import beside, replacing
from markos.store.records import pack_record, unpack_record
from markos.store.tables import Tables

# The packages whose code and data derive the tables.
DERIVING = ("text", "syntax", "language", "corpus", "grammar", "graft", "store")
_SIGNED_FILES = (".py", ".npz", ".json", ".txt")
_MODULES = tuple(f"markos.{package}." for package in DERIVING)
_HASH_BYTES, _BLOCK_BYTES = 16, 1 << 18
# Windows can't replace or delete a mapped file, so there a running bot would make `train` and `forget` fail.
_MAY_MAP = sys.platform != "win32"


def fingerprint(pieces: Iterable[bytes | memoryview]) -> bytes:
    """A hash of bytes, however they are cut into pieces."""
    hashed = xxh3_128()
    for piece in pieces:
        hashed.update(piece)
    return hashed.digest()


def _rest_of(read: Callable[[int], bytes]) -> bytes:
    """The fingerprint of the rest of a file. It is read by blocks, so that it is never all in memory."""
    return fingerprint(iter(lambda: read(_BLOCK_BYTES), b""))


@cache
def _code_fingerprint() -> bytes:
    hashes = [f"{sys.byteorder} {sys.platform}".encode()]
    for package in DERIVING:
        for folder, _, names in sorted(os.walk(Path(__file__).parents[1] / package)):
            for name in sorted(name for name in names if name.endswith(_SIGNED_FILES)):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    hashes += [name.encode(), _rest_of(file.read)]
    return fingerprint(hashes)


def _signature(model_fingerprint: bytes) -> bytes:
    return fingerprint([model_fingerprint, _code_fingerprint()])


def encode_index(model_fingerprint: bytes, tables: Tables) -> list[bytes | memoryview]:
    pieces = pack_record(tables)
    return [_signature(model_fingerprint), fingerprint(pieces), *pieces]


def decode_index(packed: bytes | mmap.mmap, model_fingerprint: bytes) -> Tables | None:
    """The tables in undamaged bytes, or None if they are another model's or another release's."""
    if packed[:_HASH_BYTES] != _signature(model_fingerprint):
        return None
    tables: Tables = unpack_record(packed, 2 * _HASH_BYTES, _MODULES)
    return tables


def write_index(model: Path, model_fingerprint: bytes, tables: Tables) -> None:
    """A folder that can't be written only makes start-up slower."""
    if not model.exists():
        return
    with contextlib.suppress(BadModel), replacing(beside(model, "index"), like=model) as file:
        with model.open("rb") as saved:
            # If a text was forgotten while the tables were being derived, they must not bring it back.
            if _rest_of(saved.read) != model_fingerprint:
                raise BadModel(f"{model} has changed.")
        file.writelines(encode_index(model_fingerprint, tables))


def read_index(model: Path, model_fingerprint: bytes) -> Tables | None:
    """The tables of the model file with this fingerprint, or None if its index is missing, damaged or another's."""
    try:
        with beside(model, "index").open("rb", buffering=0) as file:
            if file.read(_HASH_BYTES) != _signature(model_fingerprint) or file.read(_HASH_BYTES) != _rest_of(file.read):
                return None
            file.seek(0)
            packed = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if _MAY_MAP else file.read()
        return decode_index(packed, model_fingerprint)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, ImportError, RecursionError):
        return None
