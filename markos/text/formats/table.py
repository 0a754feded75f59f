"""The rows of a CSV or TSV file."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from markos.errors import BadInput
from markos.text.formats.columns import column_key
from markos.text.limits import MAX_FILE_BYTES

Row = list[str]

_SEPARATORS = ",;\t|"
_OPENING = re.compile(r"sep=.|```\w*")
_SAMPLE_LINES = 5000
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 1000
_PREAMBLE_ROWS = 20
_WORDS_IN_LABEL = 3


class Table:
    """`column` helps to find the separator and the header."""

    def __init__(self, lines: list[str], name: str, column: str | None) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
        self._name = name
        self._lines = _unwrapped(lines)
        top = "\n".join(self._lines[:_SAMPLE_LINES])
        samples = {separator: _sample(top, separator) for separator in _SEPARATORS}
        self._separator = max(samples, key=lambda separator: _fit(samples[separator], column))
        sample = samples[self._separator]
        header = _header_index(sample, column)
        self.labels = _labels(sample, header)
        self._start = 0 if header is None else header + 1
        self._sample = sample[self._start :]

    def sample_columns(self) -> dict[str, list[str]]:
        return {label: [row[at] for row in self._sample if at < len(row)] for at, label in enumerate(self.labels)}

    def rows(self, text_label: str) -> Iterator[Row]:
        """The rows below the header. Only the text's column, as the last, may hold a separator without quotes."""
        separator, width = self._separator, len(self.labels)
        for line, row in itertools.islice(_rows(self._lines, separator, self._name, width), self._start, None):
            if len(row) > width and any(row[width:]):
                if text_label != self.labels[-1]:
                    raise BadInput(
                        f"{self._name}, line {line}, has too many cells. Put quotes round any that hold {separator!r}."
                    )
                row[width - 1 :] = [separator.join(row[width - 1 :]).rstrip(separator)]
            if any(row):
                yield row


def _unwrapped(lines: list[str]) -> list[str]:
    """The lines less Excel's hint of the separator, or a code fence."""
    last = next((at for at in reversed(range(len(lines))) if lines[at]), 0)
    return lines[bool(_OPENING.fullmatch(lines[0])) : last + (lines[last] != "```")]


def _sample(content: str, separator: str) -> list[Row]:
    rows = csv.reader(io.StringIO(content[:_SAMPLE_CHARACTERS]), delimiter=separator, skipinitialspace=True)
    return list(itertools.islice(rows, _SAMPLE_ROWS))


def _rows(lines: list[str], separator: str, name: str, width: int) -> Iterator[tuple[int, Row]]:
    """Each row, with the number of its first line."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        first = reader.line_num
        try:
            row = next(reader)
        except csv.Error as error:
            if reader.line_num > first + 1:
                raise BadInput(f"{name}, line {first + 1}, has a quote that is never closed. Close it.") from error
            row = lines[first].split(separator)  # dialogue in a file that doesn't quote: "Go," she said.
        if width == 1 and len(row) > 1 and any(row[1:]):
            row = [" ".join(lines[first : reader.line_num])]
        elif len(row) > width and not any(cell.lstrip().startswith('"') for cell in lines[first].split(separator)):
            row = lines[first].split(separator)  # keeps the spaces after commas
        yield first + 1, row


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _width(rows: list[Row]) -> int:
    """The commonest number of cells in a row."""
    widths = Counter(len(row) for row in rows if _filled(row))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fit(rows: list[Row], column: str | None) -> tuple[bool, bool, float]:
    """How well a separator explains the file. `csv.Sniffer` is misled by titles and by commas in prose."""
    header = _header_index(rows, column)
    body = [row for row in rows[header or 0 :] if _filled(row)]
    if not body:
        return False, False, 0
    is_named = header is not None and column is not None and column_key(column) in map(column_key, rows[header])
    regularity = sum(len(row) == len(body[0]) for row in body) / len(body)
    splits = len(body[0]) > 1 and (header is not None or regularity == 1)
    return is_named, splits, regularity + (header is not None) if splits else 0


def _header_index(rows: list[Row], column: str | None) -> int | None:
    """The header's place, below any title or export details."""
    top = rows[:_PREAMBLE_ROWS]
    likeliest = _likeliest_header(top, _width(rows))
    if column is None or column in map(str, range(1, _width(rows) + 1)):
        return likeliest
    named = [
        at
        for at, row in enumerate(top)
        if column_key(column) in map(column_key, row)
        if likeliest is None or _is_labels(row) or _filled(row) > _filled(top[likeliest]) or at < likeliest
    ]
    return max(named, key=lambda at: (_filled(top[at]), at == likeliest), default=likeliest)


def _likeliest_header(top: list[Row], width: int) -> int | None:
    """The fullest row of labels above the data. Among equals, one that an empty row sets apart."""
    candidates = []
    for at, row in enumerate(top):
        if _is_labels(row) and len(row) * 2 > width:
            candidates.append(at)
        elif candidates and _filled(row) >= min(2, width) and any(map(_is_sentence, row)):
            break
    return max(candidates, key=lambda at: (_filled(top[at]), at > 0 and not _filled(top[at - 1])), default=None)


def _is_sentence(cell: str) -> bool:
    """A survey's questions are labels."""
    return len(cell.split()) > _WORDS_IN_LABEL and not cell.rstrip().endswith(("?", ":"))


def _is_labels(row: Row) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    if not cells or cells[0].startswith("# ") or cells[-1].endswith((".", "!", "。")):
        return False
    long_cells = sum(map(_is_sentence, cells))
    return not any(cell[0].isdigit() for cell in cells) and long_cells <= (len(cells) - 1) // 3


def _labels(rows: list[Row], header: int | None) -> Row:
    """The columns' names. One with no name of its own goes by its number."""
    names = [""] * _width(rows) if header is None else [cell.strip() for cell in rows[header]]
    counts = Counter(names)
    return [name if name and counts[name] == 1 else f"{name} {at}".strip() for at, name in enumerate(names, 1)]
