"""Choosing the column or key that holds a table's text."""

import functools
import re
from collections.abc import Iterable, Mapping

from markos.errors import BadInput
from markos.text.characters import one_line
from markos.text.decoding import NotText

_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\d_]{2}\S*")
_SPEAKER_COLUMN = re.compile(
    r"(?:.*\.)?(?:(?:speaker|character|author|sender|from|user)(?:[ ._]?(?:user|screen_|display_)?name)?"
    r"|screen_name|nick)"
)
_SAMPLE_ROWS = 1000
_WORDS_IN_PROSE = 1.5  # on average: more than an id, a date or a label has
_NAMES_SHOWN = 20


@functools.lru_cache(maxsize=1024)
def column_key(label: str) -> str:
    """A column's name as it is matched, whatever its case and spacing."""
    return one_line(label).casefold()


@functools.lru_cache(maxsize=1024)
def is_speaker_column(label: str) -> bool:
    return bool(_SPEAKER_COLUMN.fullmatch(column_key(label)))


def choose_column(columns: Mapping[str, list[str]], wanted: str | None, name: str) -> str:
    """The column that `wanted` names, or else the only one with text."""
    if not any(columns.values()):
        raise NotText(f"{name} has no text. Choose a file that has some.")
    if wanted is not None:
        return _find(columns, wanted, name)
    if all(re.fullmatch(r"\s*|https?://\S+", cell) for cells in columns.values() for cell in cells):
        raise NotText(f"{name} has no text, only links. Choose a file that has some.")
    lengths = {label: _mean_words(cells) for label, cells in columns.items()}
    candidates = [label for label in columns if lengths[label] > _WORDS_IN_PROSE and not is_speaker_column(label)]
    candidates = candidates or [label for label in columns if lengths[label]] or list(columns)
    if len(candidates) > 1:
        raise unclear(f"{name} has several columns that may hold the text", candidates)
    return candidates[0]


def _find(columns: Mapping[str, list[str]], wanted: str, name: str) -> str:
    key = column_key(wanted)
    matches = [label for label in columns if label == wanted]
    matches = matches or [label for label in columns if column_key(label) == key]
    matches = matches or [label for label in columns if column_key(label).endswith(f".{key}")]
    if not matches:
        raise unclear(f"{name} has no column {wanted!r}. It has", list(columns))
    if len(matches) > 1:
        raise unclear(f"{name} has several columns like {wanted!r}", matches)
    return matches[0]


def unclear(cause: str, labels: list[str]) -> BadInput:
    error = BadInput(f"{cause}: {_list(labels)}. Pick one with --column.")
    error.columns = labels
    return error


def _mean_words(cells: list[str]) -> float:
    sample = [cell[:200] for cell in cells if cell.strip()][:_SAMPLE_ROWS]
    return sum(len(_WORD.findall(cell)) for cell in sample) / max(len(sample), 1)


def _list(labels: Iterable[str]) -> str:
    names = [repr(one_line(label)[:80]) for label in labels]
    return ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
