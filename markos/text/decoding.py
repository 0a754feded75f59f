"""Bytes to characters, or the reason that a file isn't text."""

import contextlib
import io
import itertools
from collections.abc import Iterator
from typing import TextIO

import chardet

from markos.errors import BadInput, BadRequest

_UNKNOWN_BINARY = "application/octet-stream"
# A terminal's or IRC's colour codes would pass for binary data. A binary file's opening bytes tell its kind.
_COLOUR_CODES = b"\x1b\x02\x03\x0f\x1d\x1f"
_SIGNATURE = 32
_KINDS = {  # by a part of the media type
    "pdf": "a PDF. Export its text as a .txt file, for example with pdftotext",
    "image/": "a picture. Turn it into a .txt file with a text recognition (OCR) program",
    "audio/": "a recording. Transcribe it into a .txt file",
    "video/": "a video. Transcribe it into a .txt file",
    "spreadsheet": "a spreadsheet. Save it as a .csv file",
    "document": "an office document. Save it as a .docx, .txt or .html file",
    "epub": "an e-book. Give it a name that ends in .epub",
    "zip": "an archive. Unpack it, and give the files inside",
}


class NotText(BadInput):
    """A file has no text to give. In a folder, it is skipped."""


def not_text(name: str, media_type: str) -> NotText:
    kinds = (kind for part, kind in _KINDS.items() if part in media_type)
    other = "not a text file. Save its text as a .txt file, or name its encoding with --encoding"
    return NotText(f"{name} is {next(kinds, other)}.")


def decode(data: bytes, name: str, encoding: str | None = None, declared: str | None = None) -> str:
    """The characters in `data`, which is in `encoding` if one is given. `declared` is what the file says of itself."""
    with _characters(data, name, encoding, declared) as stream:
        return stream.read().removeprefix("\ufeff")


def decode_lines(data: bytes, name: str, encoding: str | None) -> list[str]:
    """One emoji makes a string four times as large, so a large file takes far less memory as lines."""
    with _characters(data, name, encoding, None) as stream:
        first = stream.readline().removeprefix("\ufeff")
        return [line.rstrip(" \n") for line in itertools.chain([first], stream)]


@contextlib.contextmanager
def _characters(data: bytes, name: str, encoding: str | None, declared: str | None) -> Iterator[TextIO]:
    """Every line ends in LF."""
    detected, media_type = _detect(data)
    if not detected and not (encoding and media_type == _UNKNOWN_BINARY):
        raise not_text(name, media_type)
    if declared and detected and not detected.lower().startswith("utf"):  # a page saved again keeps its declaration
        detected = declared
    try:
        yield io.TextIOWrapper(io.BytesIO(data), encoding or detected, "strict" if encoding else "replace")
    except UnicodeError as error:
        raise BadInput(f"{name} is not in {encoding}. Name another --encoding, or leave it out.") from error
    except (LookupError, ValueError) as error:
        raise BadRequest(f"Unknown encoding {encoding!r}. Use a name such as utf-8, utf-16 or cp1252.") from error


def _detect(data: bytes) -> tuple[str | None, str]:
    if any(code in data for code in _COLOUR_CODES):
        rest = data[_SIGNATURE:].translate(bytes.maketrans(_COLOUR_CODES, b" " * len(_COLOUR_CODES)))
        data = data[:_SIGNATURE].replace(b"\x1b", b" ") + rest
    detected = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,  # DOS and Mac code pages win wrongly on short texts
        prefer_superset=True,
    )
    return detected["encoding"], detected["mime_type"] or _UNKNOWN_BINARY
