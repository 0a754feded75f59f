"""The records in JSON, JSON Lines, or a script that only assigns JSON to a name."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from markos.errors import BadInput
from markos.text.formats.columns import column_key
from markos.text.formats.kinds import ASSIGNMENT
from markos.text.limits import MAX_NESTING, MEGABYTE, too_deep

Record = dict[str, Any]  # a table's keys are in lower case
PARENT = "\0parent"  # the key under which a nested record holds the short fields of the object that lists it

_ASSIGNMENT = re.compile(rf"(?:\xef\xbb\xbf)?\s*+(?:(?P<assignment>{ASSIGNMENT}))?".encode())
_LINE = re.compile(rb"[^\r\n]+")
_NEXT_VALUE = re.compile(r"[^\s;]")
_SHORT_FIELD = 200  # bytes
# One level is decoded at a time, so that a large export never stands in memory as objects.
_ONE_LEVEL = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw] | str | float | bool | None)
_WHOLE = msgspec.json.Decoder()
_LENIENT = json.JSONDecoder(strict=False, parse_int=float)  # int() refuses a very long number


class Document:
    def __init__(self, utf8: bytes, name: str) -> None:
        self._name = name
        opening = _ASSIGNMENT.match(utf8)
        assert opening  # each part is optional
        self.variable = (opening["assignment"] or b"").decode().rstrip("= \t\r\n")
        body = memoryview(utf8)[opening.end() :]
        tail = bytes(body[-20:])
        try:
            self._top = self._parse(body[: len(body) - len(tail) + len(tail.rstrip(b"; \t\r\n"))])
        except RecursionError as error:
            raise too_deep(name, MAX_NESTING) from error

    @property
    def is_flat(self) -> bool:
        """Whether the outermost values are small enough to be records themselves."""
        fields = self._top[0].values() if len(self._top) == 1 and isinstance(self._top[0], dict) else []
        return all(len(field) < MEGABYTE for field in fields if isinstance(field, msgspec.Raw))

    def values(self) -> Iterator[object]:
        """The items of the outermost list, the lines, or the one object."""
        for item in self._top:
            yield {key: self._load(each) for key, each in item.items()} if isinstance(item, dict) else self._load(item)

    def records(self, path: str, most: int | None = None) -> Iterator[Record]:
        """The objects at a dotted path, through any lists on the way. No more than `most` of a list are tried."""
        if not path:
            return (value for value in itertools.islice(self.values(), most) if isinstance(value, dict))
        return self._descend(self._top, path.split("."), most)

    def _descend(self, items: Iterable[object], keys: list[str], most: int | None) -> Iterator[Record]:
        for parent in map(self._open, itertools.islice(items, most)):
            if not isinstance(parent, dict) or keys[0] not in parent:
                continue
            found = self._open(parent[keys[0]])
            children = found if isinstance(found, list) else [parent[keys[0]]]
            if keys[1:]:
                yield from self._descend(children, keys[1:], most)
                continue
            about = {key: self._load(value) for key, value in parent.items() if key != keys[0] and _is_short(value)}
            for record in map(self._load, itertools.islice(children, most)):
                if isinstance(record, dict):
                    record[PARENT] = about
                    yield record

    def _parse(self, body: memoryview) -> list[Any]:
        try:
            top = _ONE_LEVEL.decode(body)
        except (msgspec.DecodeError, UnicodeError):
            lines = [body[slice(*line.span())] for line in _LINE.finditer(body)]
            if all(line[0] == ord("{") and _is_valid(line) for line in lines):
                return list(map(msgspec.Raw, lines))
            values = list(self._leniently(str(body, "utf-8", "replace")))
            return [item for value in values for item in (value if isinstance(value, list) else [value])]
        return top if isinstance(top, list) else [top]

    def _leniently(self, content: str) -> Iterator[object]:
        """Values one after another, as Python writes them: with NaN, half an emoji or a raw line break."""
        position = 0
        while start := _NEXT_VALUE.search(content, position):
            try:
                value, position = _LENIENT.raw_decode(content, start.start())
            except json.JSONDecodeError as error:
                message = f"{self._name}, line {error.lineno}, is not valid JSON. Mend or remove that line."
                raise BadInput(message) from error
            yield value

    def _open(self, value: object) -> object:
        return self._load(value, _ONE_LEVEL)

    def _load(self, value: object, decoder: msgspec.json.Decoder[Any] = _WHOLE) -> object:
        if not isinstance(value, msgspec.Raw):
            return value
        try:
            return decoder.decode(value)
        except (msgspec.DecodeError, UnicodeError):
            return next(self._leniently(str(value, "utf-8", "replace")))
        except RecursionError as error:
            raise too_deep(self._name, MAX_NESTING) from error


def strings(
    value: object, name: str, path: str = "", holders: tuple[Record, ...] = (), depth: int = 0
) -> Iterator[tuple[str, str, tuple[Record, ...]]]:
    """Each string in `value`, with its key and the objects that it lies in. A nested key is `outer.inner`."""
    if depth > MAX_NESTING:
        raise too_deep(name, MAX_NESTING)
    if isinstance(value, str):
        yield column_key(path) or "text", value, holders
    elif isinstance(value, list):
        for item in value:
            yield from strings(item, name, path, holders, depth + 1)
    elif isinstance(value, dict):
        holders = (value, *holders)
        for key, item in value.items():
            if key != PARENT:
                yield from strings(item, name, f"{path[-200:]}.{key}" if path else key, holders, depth + 1)


def _is_short(value: object) -> bool:
    return len(value) < _SHORT_FIELD if isinstance(value, msgspec.Raw) else not isinstance(value, list)


def _is_valid(line: memoryview) -> bool:
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except msgspec.DecodeError:
        return False
    return True
