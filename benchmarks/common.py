"""Texts, models and timing, for the benchmarks of the tree model."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import markovify

import markos

MARKOS = [sys.executable, "-m", "markos"]
SOURCES = {"10,000 words": "books/pride.txt", "novel": "books/pride.txt", "Dickens": "dickens"}


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process
    output: str
    status: int


def run(command: Sequence[object], repeats: int = 1) -> Run:
    """A whole command, at the median of its times."""
    return sorted(_run_once(command) for _ in range(repeats))[repeats // 2]


# A child starts with its parent's peak memory, so a small process stands between.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


def _run_once(command: Sequence[object]) -> Run:
    done = subprocess.run([sys.executable, "-S", "-c", _MEASURE, *map(str, command)], capture_output=True, text=True)
    seconds, megabytes, status = done.stderr.split()[-3:]
    return Run(float(seconds), float(megabytes), done.stdout, int(status))


def table(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


class Workspace:
    """A folder that keeps each text's models between runs, since Dickens takes many minutes to parse."""

    def __init__(self, corpora: Path, folder: Path) -> None:
        self.corpora, self._folder = corpora, folder
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, name: str, suffix: str) -> Path:
        return self._folder / f"{name.split()[0].replace(',', '').lower()}.{suffix}"

    def text(self, name: str) -> Path:
        """The cleaned paragraphs, which markos and its rivals all learn from."""
        path = self.path(name, "txt")
        if not path.exists():
            paragraphs = [each for text in markos.read(self.corpora / SOURCES[name]) for each in text.paragraphs]
            whole = "\n\n".join(paragraphs)
            path.write_text(" ".join(whole.split(" ")[:9_750]) if name == "10,000 words" else whole, "utf-8")
        return path

    def training(self, name: str) -> Run:
        record = self.path(name, "training")
        if not record.exists():
            done = run([*MARKOS, "train", self.text(name), "--db", self.path(name, "json")])
            if done.status:
                sys.exit(f"Training on {name} failed.")
            record.write_text(json.dumps(done))
        return Run(*json.loads(record.read_text()))

    def model(self, name: str) -> Path:
        self.training(name)
        markos.load(self.path(name, "json"))  # brings the index up to date
        return self.path(name, "json")

    def rival(self, name: str) -> Path:
        """markovify at order 2, compiled, as JSON."""
        path = self.path(name, "markovify")
        if not path.exists():
            path.write_text(markovify.Text(self.text(name).read_text("utf-8"), 2).compile().to_json())
        return path
