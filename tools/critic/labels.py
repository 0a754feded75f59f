"""Labelled sentences, kept as offsets into the public texts that they were made from.

A row of labels/*.jsonl has its marks, its `files`, and `spans`: a [file, start, length] for each stretch of the
sentence. The offsets count characters of `public_text`. To add rows from JSON lines that have a `text` instead:

python -m tools.critic.labels CORPORA new.jsonl >> tools/critic/labels/training.jsonl
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from markos.critic.scale import straight

TRAINING = Path(__file__).with_name("labels") / "training.jsonl"
EVALUATION = TRAINING.with_name("evaluation.jsonl")
_LOWEST_YES = [2, 2, 1]
_VALIDATION_STEP = 14


class Labels(NamedTuple):
    """Each array is (texts, 3): sense, striking and grammatical."""

    texts: list[str]
    is_yes: NDArray[np.bool_]
    targets: NDArray[np.float32]  # the first two are standardised for each reader, since readers differ in strictness

    def split(self) -> list["Labels"]:
        """The rows to learn from, and those kept back to check a network and set its scale."""
        is_kept = np.arange(len(self.texts)) % _VALIDATION_STEP == 0
        return [
            Labels(list(compress(self.texts, rows)), self.is_yes[rows], self.targets[rows])
            for rows in (~is_kept, is_kept)
        ]


@cache
def public_text(path: Path) -> str:
    """The files that a name matches, or a treebank's sentences, with straight quotes and single spaces."""
    if not (files := sorted(path.parent.glob(path.name))):
        raise FileNotFoundError(path)
    text = " ".join(file.read_text("utf-8-sig", errors="replace") for file in files)
    if path.suffix == ".conllu":
        text = " ".join(re.findall("^# text = (.*)", text, re.MULTILINE))
    return " ".join(straight(text).split())


def _longest_start(sentence: str, source: str) -> tuple[int, int]:
    """The length and place of the longest start of a sentence that a source has."""
    length = place = 0
    while length < len(sentence) and (found := source.find(sentence[: length + 1], place)) >= 0:
        length, place = length + 1, found
    return length, place


def spans_of(sentence: str, sources: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    while sentence:
        length, place, file = max((*_longest_start(sentence, source), at) for at, source in enumerate(sources))
        if not length:
            raise ValueError(f"None of the files has {sentence[0]!r}. Name the files that the sentence came from.")
        yield file, place, length
        sentence = sentence[length:]


def spelled(row: dict[str, Any], corpora: Path) -> str:
    sources = [public_text(corpora / name) for name in row["files"]]
    return "".join(sources[file][start : start + length] for file, start, length in row["spans"])


def read_labels(path: Path, corpora: Path) -> Labels:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    marks = np.array([[row["sense"], row["striking"], row["grammatical"]] for row in rows], np.float32)
    readers, targets = np.array([row["reader"] for row in rows]), marks.copy()
    for reader in set(readers):
        own = marks[readers == reader, :2]
        targets[readers == reader, :2] = (own - own.mean(axis=0)) / own.std(axis=0)
    return Labels([spelled(row, corpora) for row in rows], marks >= _LOWEST_YES, targets)


@click.command()
@click.argument("corpora", type=Path)
@click.argument("labelled", type=Path)
def main(corpora: Path, labelled: Path) -> None:
    for row in map(json.loads, labelled.read_text(encoding="utf-8").splitlines()):
        sources = [public_text(corpora / name) for name in row["files"]]
        row["spans"] = list(spans_of(straight(row.pop("text")), sources))
        print(json.dumps(row, separators=(",", ":")))


if __name__ == "__main__":
    main()
