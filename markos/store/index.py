"""The index: a model's `Tables`, kept beside it so that start-up needn't derive them. It is safe to delete.

The file is a line of JSON that says where each column lies, then the columns' raw bytes.
"""

import contextlib
import json
import mmap
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

from markos.corpus.corpus import Corpus, Placeholders, Sites
from markos.errors import BadModel
from markos.files import beside, replacing
from markos.grammar.grammar import Grammar
from markos.store.tables import Tables
from markos.text.copy_limit import CopyIndex

_RECORDS: dict[str, Any] = {each.__name__: each for each in (Tables, Corpus, Sites, Placeholders, CopyIndex, Grammar)}
_ALIGNMENT = 8
_END = b"markos index end"


def _signature(digest: str) -> str:
    """Covers the model's content and the code that derives the tables, so an index is never stale."""
    signature = sha256(f"{digest} {sys.byteorder} {sys.platform}".encode())
    for package in ("text", "syntax", "language", "language/english", "corpus", "grammar", "graft", "store"):
        for module in sorted((Path(__file__).parents[1] / package).glob("*.py")):
            signature.update(module.read_bytes())
    return signature.hexdigest()


def write_index(model: Path, digest: str, tables: Tables) -> None:
    """`digest` is that of the model file. A folder that can't be written only makes start-up slower."""
    chunks: list[bytes | memoryview] = []
    size = 0

    def describe(value: Any) -> Any:
        nonlocal size
        if isinstance(value, tuple):
            return {"record": type(value).__name__, "fields": [describe(field) for field in value]}
        if isinstance(value, list | int):
            return value
        view = memoryview(value)
        place = {"format": view.format, "start": size, "stop": size + view.nbytes}
        padding = bytes(-view.nbytes % _ALIGNMENT)
        chunks.extend([view, padding])
        size += view.nbytes + len(padding)
        return place

    layout = describe(tables)
    header = json.dumps({"signature": _signature(digest), "size": size, "tables": layout}).encode()
    with contextlib.suppress(BadModel), replacing(beside(model, "index"), like=model) as file:
        file.write(header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n")
        file.writelines([*chunks, _END])


def read_index(model: Path, digest: str) -> Tables | None:
    """The tables of the model file with this digest, or None if its index is missing, damaged or another's."""

    def restore(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if "record" in value:
            return _RECORDS[value["record"]](*map(restore, value["fields"]))
        return columns[value["start"] : value["stop"]].cast(value["format"])

    try:
        with beside(model, "index").open("rb") as file:
            header = json.loads(file.readline())
            columns = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[file.tell() :]
        if header["signature"] != _signature(digest) or columns[header["size"] :] != _END:
            return None
        tables: Tables = restore(header["tables"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return tables
