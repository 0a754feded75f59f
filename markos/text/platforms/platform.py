"""A service's export is described once, and read the same way from JSON or from a table."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from markos.text.formats.records import Record
from markos.text.message import PRIVATE, Conversation, Message
from markos.text.sources import FileOrigin

_HIDDEN = frozenset({"private", "direct", "followers", "followers_only", "specified", "limited", "list", "local"})


class Platform(NamedTuple):
    kind: str
    paths: tuple[str, ...]  # where the records lie in JSON; "" is the outermost list, or a table's rows
    recognises: Callable[[Record], bool]
    text_keys: tuple[str, ...]
    message: Callable[[Record], Message]
    to_plain: Callable[[str], str] = str
    unit: str = "message"
    is_private: bool = False  # then a file is read only if the user names it
    # Adds to the records what only the files beside them can tell.
    complete: Callable[[Iterable[Record], FileOrigin], Iterable[Record]] = lambda records, origin: records

    def conversation(self, records: Iterable[Record], origin: FileOrigin) -> Conversation:
        messages = (message for _, message in self.messages(records, origin))
        return Conversation(self.kind, messages, self.to_plain, self.unit, is_users_own=self.unit == "post")

    def messages(self, records: Iterable[Record], origin: FileOrigin) -> Iterator[tuple[Record, Message]]:
        for record in self.complete(records, origin):
            yield record, Message(left_out=PRIVATE) if is_hidden(record) else self.message(record)


def is_hidden(record: Record) -> bool:
    """Whether a record says that it isn't public, in the words that many services share."""
    visibility = record.get("visibility")
    return isinstance(visibility, str) and visibility.strip().lower() in _HIDDEN


def string(record: Record, *keys: str) -> str:
    """The first of these fields that has some text."""
    for key in keys:
        if (value := record.get(key)) and isinstance(value, str):
            return value
    return ""


def part(record: Record, key: str) -> Record:
    value = record.get(key)
    return value if isinstance(value, dict) else {}


def items(record: Record, key: str) -> list[Any]:
    """A field that may hold one value, a list or nothing."""
    value = record.get(key)
    return value if isinstance(value, list) else [] if value is None else [value]


def has(record: Record, *keys: str) -> bool:
    return all(key in record for key in keys)


def has_any(record: Record, *keys: str) -> bool:
    return any(key in record for key in keys)
