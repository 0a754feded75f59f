"""Folders and zip files to texts."""

import logging
import posixpath
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from markos.errors import BadInput
from markos.text import sources
from markos.text.characters import printable
from markos.text.decoding import NotText
from markos.text.formats import kinds, zipped
from markos.text.limits import MAX_UNPACKED_BYTES
from markos.text.platforms import archives
from markos.text.reading.choices import Choices
from markos.text.reading.contents import file_text
from markos.text.reading.finishing import merged
from markos.text.sources import Entry, FileOrigin
from markos.text.text import Text

_LOG = logging.getLogger("markos")


def folder_texts(folder: str, choices: Choices) -> list[Text]:
    """A text for each file, and one for each service's archive."""
    return _texts(sources.folder_entries(folder), printable(folder), choices, is_zip=False)


def zip_text(file: BinaryIO, name: str, choices: Choices) -> Text:
    with zipped.opened(file, name, "a zip file") as archive:
        return merged(name, _texts(zipped.entries(archive, name), name, choices, is_zip=True))


def _texts(entries: list[Entry], name: str, choices: Choices, *, is_zip: bool) -> list[Text]:
    by_path = {entry.path: entry for entry in entries}
    found, loose = archives.separate(entries, zipped=is_zip)
    texts = [text for archive in found for text in _archive_text(archive, name, by_path, choices)]
    unpacked = 0
    for entry in loose:
        if not kinds.is_known(entry.path) or archives.is_chain_table(entry, by_path):
            _LOG.warning("Skipped %s: not a kind of file that markos reads from a folder.", entry.name)
        elif archives.is_private(entry, by_path):
            _LOG.warning("Skipped %s: it seems to hold private messages or contacts. Name it to read it.", entry.name)
        else:
            added = _entry_text(entry, by_path, choices)
            texts += added
            if is_zip and kinds.suffix(entry.path) in (".epub", ".docx"):  # which are zips themselves
                unpacked += sum(len(paragraph) for text in added for paragraph in text.paragraphs)
                if unpacked > MAX_UNPACKED_BYTES:
                    raise zipped.too_large_unpacked(name, MAX_UNPACKED_BYTES)
    if not texts and found:
        raise NotText(
            f"{name} is a {found[0].kind} archive with no posts or chats that markos reads by itself. "
            "To read another of its files, unpack it and name that file."
        )
    if not texts:
        raise NotText(
            f"{name} has no text that markos can read. "
            "Add .txt, .md, .html, .epub, .docx, .srt, .csv, .jsonl or .conllu files, or an export of posts or chats."
        )
    return texts


def _archive_text(archive: archives.Archive, name: str, by_path: dict[str, Entry], choices: Choices) -> Iterator[Text]:
    texts = [text for entry in archive.wanted for text in _entry_text(entry, by_path, choices, is_quiet=True)]
    note = f"The archive's other files ({archive.others:,}) are read only if you name them."
    if texts:
        top = printable(posixpath.join(name, archive.top)).rstrip("/")
        yield merged(texts[0].name if len(texts) == 1 else top, texts, [note] * bool(archive.others))


def _entry_text(entry: Entry, by_path: dict[str, Entry], choices: Choices, *, is_quiet: bool = False) -> list[Text]:
    """The file's text, unless it is skipped."""
    try:
        if entry.on_disk and kinds.suffix(entry.path) == ".zip":
            with sources.opened(entry.on_disk) as file:
                return [zip_text(file, entry.name, choices)]
        return [file_text(entry.read(), entry.name, choices, FileOrigin(False, partial(_beside, entry, by_path)))]
    except BadInput as error:
        # A folder may hold any program's JSON, which needn't be valid.
        is_stray = (
            not is_quiet and kinds.suffix(entry.path) in kinds.EXPORT_SUFFIXES and b'"messages"' not in entry.head()
        )
        if not isinstance(error, NotText) and not is_stray:
            raise
        _LOG.log(logging.INFO if is_quiet else logging.WARNING, "Skipped: %s", error)
        return []


def _beside(entry: Entry, by_path: dict[str, Entry], name: str) -> bytes:
    neighbour = by_path.get(posixpath.join(posixpath.dirname(entry.path), name))
    return neighbour.read() if neighbour else b""
