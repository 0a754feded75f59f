"""The ways in: paths, standard input, uploaded bytes and strings."""

import io
import logging
import os
from collections.abc import Iterable
from functools import partial

from markos.errors import BadInput, BadRequest, needing_packages
from markos.files import StrPath
from markos.text import sources
from markos.text.characters import printable
from markos.text.decoding import NotText
from markos.text.formats.kinds import FileKind, packed_kind, suffix
from markos.text.message import OTHER_SPEAKERS, PRIVATE
from markos.text.reading.choices import Choices, Speakers, no_speakers
from markos.text.reading.contents import file_text, plain_text
from markos.text.sources import HEAD_BYTES, FileOrigin
from markos.text.text import Text, tally

_LOG = logging.getLogger("markos")
_LONGEST_PATH = 4096


@needing_packages()
def read(
    *paths: StrPath,
    lines: bool = False,
    column: str | None = None,
    encoding: str | None = None,
    speaker: str | Iterable[str] | None = None,
    prose: bool = False,
) -> list[Text]:
    """One text for each file or archive, or each in a folder. No path, or `-`, reads standard input.

    `lines` takes each line as one sentence, `column` names a table's column or key, and `encoding` overrides detection.
    `speaker` keeps one person's words, or several people's. `prose` looks for no chat, script, list or furniture.
    Each text's `report` says what was read.
    """
    choices = Choices(Speakers(speaker), lines, column, encoding, prose)
    given = [(printable(path), _path_texts(path, choices)) for path in map(sources.path_string, paths or ["-"])]
    return _checked(given, choices.speakers)


def read_bytes(
    data: bytes,
    name: str,
    *,
    lines: bool = False,
    column: str | None = None,
    encoding: str | None = None,
    speaker: str | Iterable[str] | None = None,
    prose: bool = False,
) -> Text:
    """The text in a file's or a zip's bytes, as `read` would give it. The suffix of `name` gives the format."""
    choices = Choices(Speakers(speaker), lines, column, encoding, prose)
    return _checked([(printable(name), [_bytes_text(data, printable(name), choices)])], choices.speakers)[0]


@needing_packages()
def as_texts(source: StrPath | Text | Iterable[StrPath | Text], *, lines: bool = False) -> list[Text]:
    """What the library was given to learn from. Its strings become one text, in which each stands alone."""
    is_many = isinstance(source, Iterable) and not isinstance(source, str | Text | bytes | bytearray)
    items: list[object] = list(source) if is_many else [source]  # type: ignore[arg-type]
    texts: list[Text] = []
    strings: list[str] = []
    for item in items:
        if isinstance(item, Text):
            texts.append(item)
        elif isinstance(item, os.PathLike):
            texts += read(item, lines=lines)
        elif isinstance(item, str):
            strings.append(item)
        else:
            raise BadRequest(
                f"Can't learn from {type(item).__name__}. Give a string, several strings, a Path, or markos.read(path)."
            )
    _refuse_file_names(strings)
    if strings and (loose := plain_text(strings, "text", Choices(Speakers(None), lines))).paragraphs:
        texts.append(_announced(loose))
    if not texts:
        raise BadInput("There is no text to learn from. Give at least one sentence.")
    return texts


def _refuse_file_names(strings: list[str]) -> None:
    """Among many strings, a bare word such as *notes* is a word, even if a file has that name too."""
    for string in strings:
        looks_like_path = len(strings) == 1 or (suffix(string)[1:].isalnum() or os.sep in string.strip(os.sep))
        is_file = looks_like_path and len(string) < _LONGEST_PATH and os.path.isfile(os.path.expanduser(string))
        if is_file or (len(strings) == 1 and any(map(str.isalnum, string)) and os.path.isdir(string[:_LONGEST_PATH])):
            raise BadRequest(
                f"{string!r} names a file, and a string is learned as it stands. "
                f"Give markos.read({string!r}), or a Path."
            )


def _path_texts(path: str, choices: Choices) -> list[Text]:
    name = printable(path)
    if path == "-":
        return [_bytes_text(sources.stdin_bytes(), sources.STDIN_NAME, choices)]
    if os.path.isdir(path):
        from markos.text.reading.searching import folder_texts

        return folder_texts(path, choices)
    if suffix(path) == ".zip" and os.path.isfile(path):  # most of it may be pictures, so it isn't loaded
        from markos.text.reading.searching import zip_text

        with sources.opened(path) as file:
            return [zip_text(file, name, choices)]
    return [_bytes_text(sources.file_bytes(path), name, choices, FileOrigin(True, partial(sources.beside, path)))]


def _bytes_text(data: bytes, name: str, choices: Choices, origin: FileOrigin | None = None) -> Text:
    if data and packed_kind(data[:HEAD_BYTES], name) is FileKind.ZIP:
        from markos.text.reading.searching import zip_text

        return zip_text(io.BytesIO(data), name, choices)
    return file_text(data, name, choices, origin or FileOrigin())


def _checked(given: list[tuple[str, list[Text]]], speakers: Speakers) -> list[Text]:
    """The texts that have something to learn. Each path must give some, unless the speakers are in the others."""
    speakers.check(given[0][1][0].name if len(given) == len(given[0][1]) == 1 else "The text")
    for name, texts in given:
        if speakers.wanted and len(texts) == 1 and not texts[0].report.speakers and texts[0].report.unit != "post":
            raise no_speakers(name)
        if not any(map(_has_content, texts)) and not any(OTHER_SPEAKERS in text.report.left_out for text in texts):
            raise _nothing_kept(texts[0])
    every = [text for _, texts in given for text in texts]
    if not any(map(_has_content, every)):
        raise _nothing_kept(every[0])
    for text in every:
        if not _has_content(text):
            _LOG.warning("Skipped: %s", _nothing_kept(text))
    return [_announced(text) for text in every if _has_content(text)]


def _has_content(text: Text) -> bool:
    """A malformed CoNLL-U file may have no sentences; whoever checks its trees can name the line."""
    return bool(text.paragraphs or (text.conllu or "").strip())


def _nothing_kept(text: Text) -> NotText:
    if text.report.unit in ("paragraph", "line") and not {OTHER_SPEAKERS, PRIVATE} & text.report.left_out.keys():
        return NotText(f"{text.name} has no text, once headings and markup are left out. Give markos some sentences.")
    reasons = f" Left out: {tally(text.report.left_out)}." if text.report.left_out else ""
    return NotText(f"{text.name} has no text to learn.{reasons} Give markos a file that has some.")


def _announced(text: Text) -> Text:
    _LOG.log(logging.WARNING if text.report.is_news else logging.INFO, "Read %s: %s", text.name, text.report)
    return text
