"""Parsed batches on disk, so that an interrupted parse can go on from where it stopped."""

import contextlib
import hashlib
import json
import os
from collections.abc import Container, Iterator
from pathlib import Path

from markos.errors import BadInput
from markos.files import writing
from markos.syntax.batches import Batch
from markos.syntax.conllu import read_trees
from markos.syntax.tree import Tree

_FORMAT = 1


def batch_key(batch: Batch, parser_fingerprint: str) -> str:
    return hashlib.sha256(json.dumps([_FORMAT, parser_fingerprint, batch]).encode()).hexdigest()


def recall(path: Path, wanted: Container[str]) -> Iterator[tuple[str, list[Tree]]]:
    """The wanted batches that the file has whole. Anything else in it is passed over."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        for line in file:
            with contextlib.suppress(ValueError, RecursionError, BadInput):
                match json.loads(line):
                    case [str(key), str(conllu)] if key in wanted:
                        yield key, read_trees(conllu, path.name)


def record(path: Path, key: str, conllu: str) -> None:
    """Append one line of JSON. It starts with its own line break, in case a kill cut the last one short."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(b"\n" + json.dumps([key, conllu]).encode())
