"""Files, folders, streams and strings to texts."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import chardet

from markos.errors import BadInput, BadRequest
from markos.files import StrPath
from markos.text.text import Text


def read(*paths: StrPath, lines: bool = False, column: str | None = None, encoding: str | None = None) -> list[Text]:
    """One text for each file."""
    texts = []
    for path in map(os.fspath, paths or ["-"]):
        if path == "-":
            texts.append(read_bytes(sys.stdin.buffer.read(), "stdin", lines=lines, encoding=encoding))
            continue
        for file in sorted(Path(path).rglob("*.txt")) if os.path.isdir(path) else [Path(path)]:
            texts.append(read_bytes(_load(file), str(file), lines=lines, column=column, encoding=encoding))
    return texts


def read_bytes(
    data: bytes, name: str, *, lines: bool = False, column: str | None = None, encoding: str | None = None
) -> Text:
    """The text in a file's bytes."""
    content = _decode(data, encoding)
    if name.lower().endswith(".conllu") or re.search(r"^1(\t[^\t\n]*){9}$", content[:5000], re.M):
        return Text(name, re.findall(r"^# text = (.*)", content, re.M), True, content)
    if not content.strip():
        raise BadInput(f"{name} has no text. Choose another file.")
    return Text(name, _paragraphs(content, lines), lines)


def as_texts(source: str | Text | Iterable[str | Text], *, lines: bool = False) -> list[Text]:
    """Whatever the library was given to learn from, as texts."""
    items = [source] if isinstance(source, str | Text) or not isinstance(source, Iterable) else list(source)
    if not all(isinstance(item, str | Text) for item in items):
        raise BadRequest("Give strings. For a file, use markos.read(path).")
    loose = [paragraph for item in items if isinstance(item, str) for paragraph in _paragraphs(item, lines)]
    return [item for item in items if isinstance(item, Text)] + ([Text("text", loose, lines)] if loose else [])


def read_list(path: StrPath) -> list[str]:
    """The non-empty lines of a small file."""
    return [line.strip() for line in _decode(_load(Path(path)), None).splitlines() if line.strip()]


def _load(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"Can't read {path}: {error.strerror}. Check the path.") from error


def _decode(data: bytes, encoding: str | None) -> str:
    name = encoding or chardet.detect(data, prefer_superset=True)["encoding"] or "utf-8"
    return "\n".join(unicodedata.normalize("NFC", data.decode(name, "replace")).lstrip("\ufeff").splitlines()) + "\n"


def _paragraphs(content: str, lines: bool) -> list[str]:
    content = re.split(r"\*\*\* ?START OF.*", content)[-1]
    content = re.split(r"\*\*\* ?END OF", content)[0]
    return [" ".join(block.split()) for block in re.split(r"\n" if lines else r"\n\s*\n", content) if block.strip()]
