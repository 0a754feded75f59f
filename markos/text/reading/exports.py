"""Tables and JSON to a text: by a service's description if one fits, and otherwise by column."""

import itertools
from collections import defaultdict
from collections.abc import Iterable

from markos.text.decoding import NotText
from markos.text.formats.columns import choose_column, column_key, is_speaker_column, unclear
from markos.text.formats.records import Document, Record, strings
from markos.text.formats.table import Table
from markos.text.message import PRIVATE, Message
from markos.text.platforms import known, twitter
from markos.text.platforms.markup import from_entities
from markos.text.platforms.platform import Platform, is_hidden, part, string
from markos.text.reading.choices import Choices, MessageCount
from markos.text.reading.finishing import from_conversation, from_rows
from markos.text.sources import FileOrigin
from markos.text.text import Text

_SAMPLE_RECORDS = 5000
_TEXT = frozenset({"text", "body", "content", "message"})
_RECIPIENT = frozenset({"to", "recipient", "recipients", "recipient_id", "recipientid", "dest"})
_CONTACT = frozenset({"phone", "phone number", "phone_number", "e-mail 1 - value", "email address", "account address"})


def table_text(lines: list[str], name: str, choices: Choices, origin: FileOrigin) -> Text:
    table = Table(lines, name, choices.column)
    keys = list(map(column_key, table.labels))
    if platform := known.in_table(keys):
        rows = table.rows(next((label for label in table.labels if column_key(label) in platform.text_keys), ""))
        return _platform_text(platform, (dict(zip(keys, row, strict=False)) for row in rows), name, choices, origin)
    _refuse_private(keys, name, origin)
    label = choose_column(table.sample_columns(), choices.column, name)
    key, speaker = (
        column_key(label),
        next((each for each in keys if is_speaker_column(each) and each != column_key(label)), ""),
    )
    records = (dict(zip(keys, row, strict=False)) for row in table.rows(label))
    messages = (Message(each.get(key, ""), each.get(speaker, ""), PRIVATE * is_hidden(each)) for each in records)
    return _column_text(name, messages, "table", label if len(keys) > 1 else None, choices)


def json_text(utf8: bytes, name: str, choices: Choices, origin: FileOrigin, *, must_be_known: bool) -> Text:
    document = Document(utf8, name)
    if document.variable and not origin.named and not twitter.is_public_script(document.variable):
        raise NotText(f"{name} is not a file of public posts. Name it to read it.")
    if found := known.in_document(document):
        return _platform_text(*found, name, choices, origin)
    if must_be_known:
        raise NotText(f"{name} is not an export that markos knows. Name it to read it.")
    return _keyed_text(((value, Message()) for value in document.values()), name, "JSON", choices, origin)


def _platform_text(
    platform: Platform, records: Iterable[Record], name: str, choices: Choices, origin: FileOrigin
) -> Text:
    if platform.is_private and not origin.named:
        raise _private(name)
    if choices.column is None or column_key(choices.column).rpartition(".")[2] in platform.text_keys:
        return from_conversation(name, platform.conversation(records, origin), choices)
    return _keyed_text(platform.messages(records, origin), name, platform.kind, choices, FileOrigin())


def _keyed_text(
    records: Iterable[tuple[object, Message]], name: str, kind: str, choices: Choices, origin: FileOrigin
) -> Text:
    """The strings under one key. Each record comes with what is known of it as a message."""
    records = iter(records)
    sample = list(itertools.islice(records, _SAMPLE_RECORDS))
    columns: defaultdict[str, list[str]] = defaultdict(list)
    for record, _ in sample:
        for key, value, _ in strings(record, name):
            columns[key].append(value)
    _refuse_private(columns, name, origin)
    label = choose_column(columns, choices.column, name)
    # A file of settings, or an export with nothing in it, has one of everything.
    if choices.column is None and len(columns) > len(columns[label]) == 1 and label.rpartition(".")[2] not in _TEXT:
        raise unclear(f"{name} is not an export that markos knows, or is an empty one. Its keys are", list(columns))
    messages = (
        known_as._replace(text=value) if known_as.speaker or known_as.left_out else _message(value, holders)
        for record, known_as in itertools.chain(sample, records)
        for key, value, holders in strings(record, name)
        if key == label
    )
    return _column_text(name, messages, kind, label if len(columns) > 1 else None, choices)


def _message(text: str, holders: tuple[Record, ...]) -> Message:
    """Its speaker is named by the nearest object that names one."""
    if any(map(is_hidden, holders)):
        return Message(left_out=PRIVATE)
    for holder in holders:
        for key in filter(is_speaker_column, holder):
            speaker = string(holder, key) or string(part(holder, key), "name", "username")
            if speaker and speaker is not text:
                return Message(text, speaker)
    return Message(text)


def _column_text(name: str, messages: Iterable[Message], kind: str, label: str | None, choices: Choices) -> Text:
    count = MessageCount(choices.speakers)
    text = from_rows(name, (from_entities(each.text) for each in messages if count.keeps(each)), kind, choices, count)
    if label is None or choices.column is not None:
        return text
    note = f"The column is {label!r}. Pick another with --column."
    return text._replace(report=text.report._replace(notes=(*text.report.notes, note)))


def _refuse_private(keys: Iterable[str], name: str, origin: FileOrigin) -> None:
    """Rows that have a recipient are mail, and those with a phone number are contacts."""
    if not origin.named and any(key.rpartition(".")[2] in _RECIPIENT | _CONTACT for key in keys):
        raise _private(name)


def _private(name: str) -> NotText:
    return NotText(f"{name} seems to hold private messages or contacts. Name it to read it.")
