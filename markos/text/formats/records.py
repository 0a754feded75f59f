"""One key of the records in a JSON Lines or JSON file."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from markos.errors import BadInput
from markos.text.formats.columns import choose_column, column_key
from markos.text.limits import MAX_NESTING, too_deep

_NEXT_VALUE = re.compile(r"\S")


def record_values(content: str, name: str, column: str | None) -> list[str]:
    """The strings under the key `column`, or under the only key that has text. A nested key is `outer.inner`."""
    columns: defaultdict[str, list[str]] = defaultdict(list)
    labels: dict[str, str] = {}

    def collect(value: object, path: str, depth: int) -> None:
        if depth > MAX_NESTING:
            raise too_deep(name, MAX_NESTING)
        if isinstance(value, str):
            if path not in labels:
                labels[path] = column_key(path) or "text"
            columns[labels[path]].append(value)
        elif isinstance(value, list):
            for item in value:
                collect(item, path, depth + 1)
        elif isinstance(value, dict):
            for key, item in value.items():
                collect(item, f"{path[-200:]}.{key}" if path else key, depth + 1)

    for record in _records(content, name):
        collect(record, "", 0)
    return columns[choose_column(columns, column, name)]


def _records(content: str, name: str) -> Iterator[object]:
    decoder = json.JSONDecoder(strict=False, parse_int=float)  # int() refuses a very long number
    position = 0
    while start := _NEXT_VALUE.search(content, position):
        try:
            record, position = decoder.raw_decode(content, start.start())
        except json.JSONDecodeError as error:
            raise BadInput(f"{name}, line {error.lineno}, is not valid JSON. Mend or remove that line.") from error
        except RecursionError as error:
            raise too_deep(name, MAX_NESTING) from error
        yield record
