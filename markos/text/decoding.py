"""Bytes to characters, or the reason that a file isn't text."""

import chardet

from markos.errors import BadInput, BadRequest

_UNKNOWN_BINARY = "application/octet-stream"
# A terminal's or IRC's colour codes would pass for binary data. A binary file's opening bytes tell its kind.
_COLOUR_CODES = bytes.maketrans(b"\x1b\x02\x03\x0f\x1d\x1f", b" " * 6)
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
    detected, media_type = _detect(data)
    if encoding and (detected or media_type == _UNKNOWN_BINARY):
        return _decode_as(data, name, encoding).removeprefix("\ufeff")
    if not detected:
        raise not_text(name, media_type)
    # A page that was saved again as Unicode keeps its old declaration.
    chosen = declared if declared and not detected.lower().startswith("utf") else detected
    return data.decode(chosen, "replace").removeprefix("\ufeff")


def _detect(data: bytes) -> tuple[str | None, str]:
    detected = chardet.detect(
        data[:_SIGNATURE].replace(b"\x1b", b" ") + data[_SIGNATURE:].translate(_COLOUR_CODES),
        max_bytes=len(data) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,  # DOS and Mac code pages win wrongly on short texts
        prefer_superset=True,
    )
    return detected["encoding"], detected["mime_type"] or _UNKNOWN_BINARY


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadInput(f"{name} is not in {encoding}. Name another --encoding, or leave it out.") from error
    except (LookupError, ValueError) as error:
        raise BadRequest(f"Unknown encoding {encoding!r}. Use a name such as utf-8, utf-16 or cp1252.") from error
