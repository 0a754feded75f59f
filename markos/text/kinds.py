"""Which format a file is in."""

import os
import re
from enum import Enum, auto

from markos.text.decoding import NotText, not_text


class Kind(Enum):
    PLAIN = auto()
    MARKDOWN = auto()
    HTML = auto()
    TABLE = auto()
    RECORDS = auto()
    TREEBANK = auto()


_SUFFIXES = {
    **dict.fromkeys([".txt", ".text"], Kind.PLAIN),
    **dict.fromkeys([".md", ".markdown"], Kind.MARKDOWN),
    **dict.fromkeys([".html", ".htm", ".xhtml"], Kind.HTML),
    **dict.fromkeys([".csv", ".tsv"], Kind.TABLE),
    **dict.fromkeys([".jsonl", ".ndjson"], Kind.RECORDS),
    ".conllu": Kind.TREEBANK,
}
_CHAIN_TABLES = ("words.csv", "counts.csv", "source.csv")  # an exported model
_EPUB = re.compile(rb"PK\x03\x04.{26}mimetype.{0,60}application/epub\+zip", re.DOTALL)
_TREEBANK = re.compile(r"\s*+(?:#[^\r\n]*+\s++)*+1(?:-[0-9]+)?(?:\t[^\t\r\n]++){9}")
_TREEBANK_COMMENT = re.compile(r"\s*+# (?:sent_id|text|newdoc id) = ")
_HTML = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html)\b", re.IGNORECASE)
_RECORDS = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
_MODEL = re.compile(rb'\s*+\{\s*+"format"\s*+:\s*+"markos|markos-chain [0-9]')


def suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def is_known(path: str) -> bool:
    """Whether a file that turns up in a folder is worth opening."""
    folder, name = os.path.split(path)
    if name in _CHAIN_TABLES and os.path.exists(os.path.join(folder, "chain.json")):
        return False
    return suffix(name) in (*_SUFFIXES, ".epub", "")


def is_epub(data: bytes, name: str) -> bool:
    return suffix(name) == ".epub" or bool(_EPUB.match(data))


def kind_of(content: str, name: str, column: str | None) -> Kind:
    """The format that the name's suffix gives or, failing that, the content."""
    if _TREEBANK.match(content):
        return Kind.TREEBANK
    if suffix(name) in _SUFFIXES:
        return _SUFFIXES[suffix(name)]
    if suffix(name) == ".json" or _RECORDS.match(content):
        return Kind.RECORDS
    if _TREEBANK_COMMENT.match(content):
        return Kind.TREEBANK
    if _HTML.match(content):
        return Kind.HTML
    return Kind.PLAIN if column is None else Kind.TABLE


def refuse_lookalikes(data: bytes, name: str) -> None:
    """Some files could be decoded, yet aren't prose."""
    if _MODEL.match(data):
        raise NotText(f"{name} is a markos model, not a text. Give it to --db.")
    if data.startswith(b"{\\rtf"):
        raise not_text(name, "document")
    if suffix(name) == ".svg":
        raise not_text(name, "image/svg")
