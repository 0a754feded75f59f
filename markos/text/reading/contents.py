"""One file's bytes to a text. Each format is imported only when it is met, which keeps plain text quick to start."""

import re

from markos.text.decoding import NotText, decode, decode_lines
from markos.text.formats import kinds
from markos.text.formats.charset import declared_charset
from markos.text.formats.kinds import FileKind
from markos.text.limits import MEGABYTE, size_limit, too_large
from markos.text.message import Conversation
from markos.text.reading.choices import Choices
from markos.text.reading.finishing import from_conversation, from_passages
from markos.text.sources import HEAD_BYTES, FileOrigin
from markos.text.text import Report, Text

_LARGE_BYTES = 10 * MEGABYTE
_LOG_SIGN = re.compile(r"\d(?:[:.]| ?h ?)\d\d|<[^<>\n]+>\s")  # a time or a nick
_DIARY = "The dates are left out. If it is a chat, give --speaker."


def file_text(data: bytes, name: str, choices: Choices, origin: FileOrigin) -> Text:
    if len(data) > size_limit(name):
        raise too_large(name, size_limit(name))
    if not data:
        raise NotText(f"{name} is empty. Give markos some text to read.")
    kinds.refuse_lookalikes(data, name)
    if packed := kinds.packed_kind(data[:HEAD_BYTES], name):
        return from_passages(name, [_packed_prose(packed, data, name, choices)], packed.value, choices, marked_up=True)
    large = _large_kind(data, name, choices)
    if large is FileKind.RECORDS:  # it is taken for UTF-8, as its standard demands
        return _json_text(data, name, choices, origin)
    if large is FileKind.TABLE:
        return _table_text(data, name, choices, origin)

    content = decode(data, name, choices.encoding, declared_charset(data, name))
    kind = kinds.kind_of(content, name, choices.column, prose=choices.prose)
    if kind is not FileKind.RECORDS and not origin.named and kinds.suffix(name) == ".js":
        raise _not_an_export(name)
    match kind:
        case FileKind.TREEBANK:
            from markos.text.formats.treebank import treebank_text

            text = treebank_text(content, name)
            return text._replace(report=Report(kind.value, "sentence", len(text.paragraphs)))
        case FileKind.RECORDS:
            return _json_text(content.encode(errors="ignore"), name, choices, origin)
        case FileKind.TABLE:
            return _table_text(data, name, choices, origin)
        case FileKind.SUBTITLES:
            from markos.text.formats.subtitles import captions

            return from_conversation(name, captions(content), choices)
        case FileKind.MARKDOWN:
            from markos.text.formats.markdown import markdown_text

            return from_passages(name, [markdown_text(content, name)], kind.value, choices, marked_up=True)
        case FileKind.HTML:
            return _page_text(content, name, choices)
        case _:
            return plain_text([content], name, choices, must_be_chat=not origin.named and kinds.suffix(name) == ".log")


def plain_text(passages: list[str], name: str, choices: Choices, *, must_be_chat: bool = False) -> Text:
    """A chat's log, a diary or prose. Several passages are prose, and each stands alone."""
    is_dated = len(passages) == 1 and not choices.prose and _LOG_SIGN.search(passages[0], 0, 1000)
    content = passages[0].replace("\r\n", "\n") if is_dated else ""
    if is_dated and (chat := _chat(content, sure=bool(choices.speakers.wanted))):
        return from_conversation(name, chat, choices)
    if must_be_chat:
        raise _not_an_export(name)
    if is_dated:
        from markos.text.platforms.whatsapp import diary_entries

        if entries := diary_entries(content):
            text = from_passages(name, entries, "diary", choices._replace(prose=True))
            return text._replace(report=text.report._replace(notes=(_DIARY,)))
    return from_passages(name, passages, FileKind.PLAIN.value, choices)


def _chat(content: str, *, sure: bool) -> Conversation | None:
    from markos.text.platforms import discord, irc, whatsapp

    return (
        irc.log(content, sure)
        or discord.log(content, False)
        or whatsapp.log(content, sure)
        or discord.log(content, sure)
    )


def _page_text(content: str, name: str, choices: Choices) -> Text:
    from markos.text.formats.html import html_text
    from markos.text.platforms.pages import page_chat

    if not choices.prose and (chat := page_chat(content, name)):
        return from_conversation(name, chat, choices)
    return from_passages(name, [html_text(content, name)], FileKind.HTML.value, choices, marked_up=True)


def _packed_prose(kind: FileKind, data: bytes, name: str, choices: Choices) -> str:
    if kind is FileKind.EPUB:
        from markos.text.formats.epub import epub_text

        return epub_text(data, name, choices.encoding)
    if kind is FileKind.WORD:
        from markos.text.formats.word import word_text

        return word_text(data, name)
    raise NotText(f"{name} is an archive inside an archive. Unpack it to read it.")


def _large_kind(data: bytes, name: str, choices: Choices) -> FileKind | None:
    """The format of a file that is too large to decode just to see what it is."""
    head = data[:HEAD_BYTES]
    if len(data) < _LARGE_BYTES or choices.encoding or b"\0" in head:
        return None
    return kinds.kind_of(head.decode("utf-8-sig", "replace"), name, choices.column, prose=choices.prose)


def _table_text(data: bytes, name: str, choices: Choices, origin: FileOrigin) -> Text:
    from markos.text.reading.exports import table_text

    return table_text(decode_lines(data, name, choices.encoding), name, choices, origin)


def _json_text(utf8: bytes, name: str, choices: Choices, origin: FileOrigin) -> Text:
    from markos.text.reading.exports import json_text

    must_be_known = not origin.named and kinds.suffix(name) in kinds.EXPORT_SUFFIXES
    return json_text(utf8, name, choices, origin, must_be_known=must_be_known)


def _not_an_export(name: str) -> NotText:
    return NotText(f"{name} is not an export that markos knows. Name it to read it.")
