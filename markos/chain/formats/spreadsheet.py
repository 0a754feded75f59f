"""A chain as a folder of CSV tables, which loads back as the same chain."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from markos.chain.arrays import Floats, Ints
from markos.chain.counting.contents import ChainContents
from markos.chain.counting.counts import MISSING, Counts
from markos.chain.counting.smoothing import Smoothing
from markos.chain.formats.storage import FORMAT, VERSION, check_version
from markos.chain.reading.settings import Settings
from markos.chain.reading.vocabulary import END, START, Item, Vocabulary
from markos.chain.reports.ranking import plain
from markos.errors import BadModel
from markos.files import replacing

FILES = WORDS, COUNTS, SOURCE, ABOUT = "words.csv", "counts.csv", "source.csv", "chain.json"
_ENCODING = "utf-8-sig"  # without the mark, Excel garbles accents
_ABOUT_START = f'{{"format":"{FORMAT}"'.encode()
_ROWS_AT_ONCE = 50_000


class _Versioned(msgspec.Struct):
    format: Literal["markos-chain"]
    version: int


class _About(_Versioned):
    settings: Settings
    smoothing: Smoothing
    kept: int
    forms: dict[str, str]


def export(contents: ChainContents, folder: Path) -> None:
    settings, smoothing, vocabulary, counts, source = contents
    taken = [folder / name for name in FILES if (folder / name).exists()]
    if taken and not ((folder / ABOUT).is_file() and (folder / ABOUT).read_bytes().startswith(_ABOUT_START)):
        raise BadModel(f"{taken[0]} isn't from an export, and won't be overwritten. Choose another folder.")
    with replacing(folder / ABOUT) as file:
        about = _About("markos-chain", VERSION, settings, smoothing, vocabulary.size, vocabulary.forms)
        file.write(msgspec.json.encode(about) + b"\n")
    _write(folder / WORDS, ["word", "id"], ((_cell(item), place) for place, item in enumerate(vocabulary.items)))
    header = [*(f"context_{place + 1}" for place in range(counts.order)), "next", "count"]
    _write(folder / COUNTS, header, _count_rows(*counts.rows()))
    _write(folder / SOURCE, ["ids"], (each[1:].tolist() for each in _sentences(source)))


def _sentences(source: Ints) -> Iterator[Ints]:
    for start, stop in zip(np.flatnonzero(source == START), np.flatnonzero(source == END), strict=True):
        yield source[start:stop]


def _count_rows(grams: Ints, counts: Floats) -> Iterator[Sequence[object]]:
    padded = np.where(grams == MISSING, START, grams)  # a table's rows are all one width
    for start in range(0, len(counts), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        yield from zip(*padded[block].T.tolist(), map(plain, counts[block].tolist()), strict=True)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, _ENCODING if path.name == WORDS else "ascii", newline="")
        table = csv.writer(text)
        table.writerow(header)
        table.writerows(rows)
        text.detach()


def _cell(item: Item) -> Item:
    """An apostrophe stops a spreadsheet from taking text for a formula, a number, a date or a truth value."""
    if not isinstance(item, str):
        return item
    safe = item[:1].isalpha() and not any(map(str.isdigit, item)) and item.lower() not in ("true", "false")
    return item if safe else "'" + item


def _item(cell: str) -> Item:
    if cell.startswith("'"):
        return cell[1:]
    return cell if cell[:1].isalpha() else msgspec.json.decode(cell, type=int | float)


def load(folder: Path) -> ChainContents:
    reading = ABOUT
    try:
        data = (folder / ABOUT).read_bytes()
        check_version(msgspec.json.decode(data, type=_Versioned).version, folder)
        about = msgspec.json.decode(data, type=_About)
        rows = _read(folder / (reading := WORDS))
        words = {int(place): _item(word) for word, place in rows}
        vocabulary = Vocabulary([words[place] for place in range(len(words))], about.kept, about.forms)
        if not vocabulary.is_sound():
            raise ValueError
        rows = _read(folder / (reading := SOURCE))
        source = np.fromiter((each for row in rows for each in (START, *map(int, filter(None, row)), END)), np.int32)
        counts = _read_counts(folder / (reading := COUNTS), vocabulary.size)
    except OSError as error:
        raise BadModel(
            f"Can't read {folder / reading}: {error.strerror}. Give --db a chain, or a folder from `export csv`."
        ) from error
    except (msgspec.DecodeError, csv.Error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise BadModel(f"{folder / reading} is damaged. Undo any edits, or export it again.") from error
    contents = ChainContents(about.settings, about.smoothing, vocabulary, counts, source)
    if not contents.is_sound():
        raise BadModel(f"The tables in {folder} don't fit together. Undo any edits, or export them again.")
    return contents


def _read(path: Path) -> Iterator[list[str]]:
    """The rows below the header."""
    with path.open(encoding=_ENCODING, newline="") as file:
        rows = filter(None, csv.reader(file))
        next(rows, None)
        yield from rows


def _read_counts(path: Path, size: int) -> Counts:
    if next(_read(path), None) is None:
        raise ValueError
    table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2, quotechar='"', comments=None, encoding=_ENCODING)
    grams, counts = table[:, :-1], table[:, -1]
    if not (grams.size and np.isfinite(table).all() and ((grams >= 0) & (grams < size) & (grams % 1 == 0)).all()):
        raise ValueError
    ids = grams.astype(np.int32)
    ids[:, :-1][(ids[:, :-1] == START) & (ids[:, 1:] == START)] = MISSING
    return Counts.of_rows(ids, counts, size)
