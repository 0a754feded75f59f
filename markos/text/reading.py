"""Files, folders, streams and strings to texts."""

import logging
import os
from collections.abc import Iterable, Iterator

from markos.errors import BadInput, BadRequest
from markos.files import StrPath
from markos.text import kinds, sources
from markos.text.characters import printable, tidy
from markos.text.decoding import NotText, decode
from markos.text.kinds import Kind
from markos.text.limits import MAX_FILE_BYTES, too_large
from markos.text.prose import paragraphs
from markos.text.text import Text

_LOG = logging.getLogger("markos")


def read(*paths: StrPath, lines: bool = False, column: str | None = None, encoding: str | None = None) -> list[Text]:
    """One text for each file, or each file in a folder. No path, or `-`, reads standard input.

    `lines` takes each line as one sentence, `column` names a table's column or key, and `encoding` overrides detection.
    """
    texts: list[Text] = []
    for path in map(_path_string, paths or ["-"]):
        if path == "-":
            data = sources.stdin_bytes()
            texts.append(read_bytes(data, sources.STDIN_NAME, lines=lines, column=column, encoding=encoding))
        elif os.path.isdir(path):
            found = list(_read_folder(path, lines, column, encoding))
            if not found:
                raise BadInput(
                    f"{printable(path)} has no text that markos can read. "
                    "Add .txt, .md, .html, .epub, .csv, .tsv, .jsonl or .conllu files."
                )
            texts += found
        else:
            texts.append(read_bytes(sources.file_bytes(path), path, lines=lines, column=column, encoding=encoding))
    return texts


def read_bytes(
    data: bytes, name: str, *, lines: bool = False, column: str | None = None, encoding: str | None = None
) -> Text:
    """The text in a file's bytes. The suffix of `name` gives the format."""
    name = printable(name)
    if len(data) > MAX_FILE_BYTES:
        raise too_large(name, MAX_FILE_BYTES)
    if not data:
        raise NotText(f"{name} is empty. Give markos some text to read.")
    kinds.refuse_lookalikes(data, name)
    text = _read_format(data, name, lines, column, encoding)
    # A malformed CoNLL-U file may have no sentences; whoever checks its trees can name the line.
    if not text.paragraphs and not (text.conllu or "").strip():
        raise NotText(f"{name} has no text, once headings and markup are left out. Give markos some sentences.")
    return text


def as_texts(source: str | Text | Iterable[str | Text], *, lines: bool = False) -> list[Text]:
    """What the library was given to learn from. Its strings become one text, in which each stands alone."""
    is_many = isinstance(source, Iterable) and not isinstance(source, str | Text | bytes | bytearray)
    items: list[object] = list(source) if is_many else [source]
    for item in items:
        if not isinstance(item, str | Text):
            raise BadRequest(
                f"Can't learn from {type(item).__name__}. Give a string, several strings, or markos.read(path)."
            )
    texts = [item for item in items if isinstance(item, Text)]
    if loose := paragraphs((item for item in items if isinstance(item, str)), lines=lines):
        texts.append(Text("text", loose, lines))
    if not texts:
        raise BadInput("There is no text to learn from. Give at least one sentence.")
    return texts


def read_lines(path: StrPath) -> list[str]:
    """Every line of a small file, tidied, with its tabs."""
    path = _path_string(path)
    lines = decode(sources.file_bytes(path), printable(path)).splitlines()
    return ["\t".join(map(tidy, line.split("\t"))) for line in lines]


def read_list(path: StrPath) -> list[str]:
    """The non-empty lines of a small file, such as a list of words."""
    return list(filter(None, map(tidy, read_lines(path))))


def _path_string(path: StrPath) -> str:
    try:
        return os.fsdecode(path)
    except TypeError:
        raise BadRequest(f"A path can't be {type(path).__name__}. Give each one as a string or a Path.") from None


def _read_folder(folder: str, lines: bool, column: str | None, encoding: str | None) -> Iterator[Text]:
    for path in sources.walk(folder):
        if not kinds.is_known(path):
            _LOG.warning("Skipped %s: not a kind of file that markos reads from a folder.", printable(path))
            continue
        try:
            yield read_bytes(sources.file_bytes(path), path, lines=lines, column=column, encoding=encoding)
        except NotText as error:
            _LOG.warning("Skipped: %s", error)


def _read_format(data: bytes, name: str, lines: bool, column: str | None, encoding: str | None) -> Text:
    """Each format is imported only when it is met, which keeps plain text quick to start."""
    if kinds.is_epub(data, name):
        from markos.text.formats.epub import epub_text

        return Text(name, paragraphs([epub_text(data, name, encoding)], lines=lines), lines)

    content = decode(data, name, encoding)
    match kinds.kind_of(content, name, column):
        case Kind.TREEBANK:
            from markos.text.formats.treebank import treebank_text

            return treebank_text(content, name)
        case Kind.MARKDOWN:
            from markos.text.formats.markdown import markdown_text

            passages = [markdown_text(content, name)]
        case Kind.HTML:
            from markos.text.formats.html import html_text

            passages = [html_text(content, name)]
        case Kind.TABLE:
            from markos.text.formats.table import table_cells

            passages = table_cells(content, name, column)
        case Kind.RECORDS:
            from markos.text.formats.records import record_values

            passages = record_values(content, name, column)
        case Kind.PLAIN:
            passages = [content]
    return Text(name, paragraphs(passages, lines=lines), lines)
