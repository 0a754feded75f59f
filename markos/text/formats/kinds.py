"""Which format a file is in."""

import os
import re
from enum import Enum

from markos.text.decoding import NotText, not_text


class FileKind(Enum):
    PLAIN = "text"
    MARKDOWN = "Markdown"
    HTML = "web page"
    EPUB = "e-book"
    WORD = "Word document"
    SUBTITLES = "subtitles"
    TABLE = "table"
    RECORDS = "JSON"
    TREEBANK = "CoNLL-U"
    ZIP = "archive"


_SUFFIXES = {
    **dict.fromkeys([".txt", ".text"], FileKind.PLAIN),
    **dict.fromkeys([".md", ".markdown"], FileKind.MARKDOWN),
    **dict.fromkeys([".html", ".htm", ".xhtml"], FileKind.HTML),
    **dict.fromkeys([".srt", ".vtt", ".sbv"], FileKind.SUBTITLES),
    **dict.fromkeys([".csv", ".tsv"], FileKind.TABLE),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], FileKind.RECORDS),
    ".conllu": FileKind.TREEBANK,
    ".epub": FileKind.EPUB,
    ".docx": FileKind.WORD,
    ".zip": FileKind.ZIP,
}
EXPORT_SUFFIXES = (".json", ".js", ".log")  # in a folder, these are read only if a known service wrote them
ZIP_OPENING = b"PK\x03\x04"
ASSIGNMENT = r"(?:(?:var|let|const) [A-Za-z_$][\w$]*|[A-Za-z_$][\w$]*(?:\.[\w$]+)+) ?=\s*+(?=[\[{])"

# These are compiled on first use: plain text needs few of them.
_EPUB = rb"(?s)PK\x03\x04.{26}mimetype.{0,60}application/epub\+zip"
_TREEBANK = r"\s*+(?:#[^\r\n]*+\s++)*+1(?:-[0-9]+)?(?:\t[^\t\r\n]++){9}"
_TREEBANK_COMMENT = r"\s*+# (?:sent_id|text|newdoc id) = "
_HTML = r"(?i)\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html)\b"
_RECORDS = r'\s*+(?:(?:\[\s*+)*+\{\s*+"[^"\n]*+"\s*+:|(?:\[\s*+)++"(?:[^"\\\n]|\\.)*+"\s*+(?:,\s*+"|\]\s*+\Z))'
_NO_RECORDS = r"\s*+(?:\{\s*+\}|\[[\d\s,.\[\]-]*\])\s*+\Z"
_SUBTITLES = r"\s*+(?:WEBVTT\b|(?:[0-9]+\s++)?[0-9:]{4,9}[,.][0-9]{1,3} ?--> ?[0-9])"
_MODEL = rb'\s*+\{\s*+"format"\s*+:\s*+"markos|markos-chain [0-9]'


def suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def is_known(name: str) -> bool:
    """Whether a file that turns up in a folder is worth opening."""
    return suffix(name) in (*_SUFFIXES, *EXPORT_SUFFIXES, "")


def packed_kind(head: bytes, name: str) -> FileKind | None:
    """The format, if it is one of those that are zip files."""
    by_name = _SUFFIXES.get(suffix(name))
    if by_name in (FileKind.EPUB, FileKind.WORD):
        return by_name
    if not head.startswith(ZIP_OPENING):
        return by_name if by_name is FileKind.ZIP else None
    if re.match(_EPUB, head):
        return FileKind.EPUB
    if b"word/" in head[:4096] and b"[Content_Types].xml" in head[:4096]:
        return FileKind.WORD
    is_office = b"[Content_Types].xml" in head[:4096] or head[30:38] == b"mimetype"
    return FileKind.ZIP if by_name is FileKind.ZIP or (not is_office and suffix(name) in ("", ".txt")) else None


def kind_of(content: str, name: str, column: str | None, *, prose: bool = False) -> FileKind:
    """The format that the name's suffix gives. A .txt file may hold anything, so its content is asked."""
    if "\t" in content and re.match(_TREEBANK, content):
        return FileKind.TREEBANK
    by_name = _SUFFIXES.get(suffix(name))
    if by_name not in (None, FileKind.PLAIN):
        return by_name
    if prose and column is None:
        return FileKind.PLAIN
    top = content[:300]
    if ("{" in top or "[" in top) and re.match(rf"{_RECORDS}|{_NO_RECORDS}|\s*+{ASSIGNMENT}", content):
        return FileKind.RECORDS
    if ("-->" in top or "WEBVTT" in top) and re.match(_SUBTITLES, content):
        return FileKind.SUBTITLES
    if by_name is None and re.match(_TREEBANK_COMMENT, content):
        return FileKind.TREEBANK
    if "<" in top and re.match(_HTML, content):
        return FileKind.HTML
    return FileKind.PLAIN if column is None else FileKind.TABLE


def refuse_lookalikes(data: bytes, name: str) -> None:
    """Some files could be decoded, yet aren't prose."""
    if b"markos" in data[:200] and re.match(_MODEL, data):
        raise NotText(f"{name} is a markos model, not a text. Give it to --db.")
    if data.startswith(b"{\\rtf"):
        raise not_text(name, "document")
    if suffix(name) == ".svg":
        raise not_text(name, "image/svg")
