"""Nested NamedTuples of arrays and plain values as bytes, which are read back without a copy and without NumPy.

The bytes are a line of JSON that describes the record, then each array's raw bytes, aligned.
docs/model-format.md says why this is not MessagePack or safetensors.
"""

import importlib
import json
import mmap
from typing import Any

_ALIGNMENT = 8


def pack_record(record: tuple[Any, ...]) -> list[bytes | memoryview]:
    """The bytes, in pieces. A field is a NamedTuple, an array of any shape, or anything that JSON holds."""
    arrays: list[bytes | memoryview] = []
    size = 0

    def describe(value: Any) -> Any:
        nonlocal size
        if hasattr(value, "_fields"):
            return {"record": [type(value).__module__, type(value).__name__], "fields": list(map(describe, value))}
        if value is None or isinstance(value, int | float | str | list):
            return value
        view = memoryview(value)
        if not view.ndim:  # one of NumPy's numbers
            return view.tolist()
        place = {"format": view.format, "shape": view.shape, "start": size, "stop": size + view.nbytes}
        padding = bytes(-view.nbytes % _ALIGNMENT)
        arrays.extend([view if view.c_contiguous else view.tobytes(), padding])
        size += view.nbytes + len(padding)
        return place

    header = json.dumps(describe(record)).encode()
    return [header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n", *arrays]


def unpack_record(packed: bytes | mmap.mmap, start: int, packages: tuple[str, ...]) -> Any:
    """The record that lies from `start` on. Its classes must be in `packages`, so that the bytes run no other code."""
    stop = packed.find(b"\n", start) + 1
    arrays = memoryview(packed)[stop:]

    def restore(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if "record" not in value:
            return _array(arrays[value["start"] : value["stop"]], value["format"], value["shape"])
        module, name = value["record"]
        if not module.startswith(packages):
            raise ValueError(f"{module} is not one of {packages}")
        return vars(importlib.import_module(module))[name]._make(map(restore, value["fields"]))

    return restore(json.loads(packed[start:stop]))


def _array(raw: memoryview, format: Any, shape: list[int]) -> Any:
    try:
        return raw.cast(format, shape) if len(shape) > 1 else raw.cast(format)
    except (TypeError, ValueError):  # a memoryview can't be cast to half floats, or to a table with no rows
        import numpy as np

        return np.frombuffer(raw, format).reshape(shape)
