"""A blind reading.

    python -m benchmarks.reading sheet MODEL SEED KEY > sheet.txt
    python -m benchmarks.reading score KEY LABELS

The sheet shuffles markos's first 100 sentences of 8 to 25 words with 30 of the author's and 30 of markovify's.
LABELS has a line for each: its number, then y or n for "is it grammatical?", then y or n for "does it make sense?".
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from statistics import mean

import click
import markovify

import markos
from benchmarks.common import row, table
from markos.syntax.punctuation import end_mark
from markos.text.words import words


@click.group(help=__doc__)
def main() -> None:
    pass


def _first(count: int, sentences: Iterable[str | None]) -> list[str]:
    return list(islice((each for each in sentences if each and 8 <= len(words(each)) <= 25), count))


@main.command()
@click.argument("db")
@click.argument("seed", type=int)
@click.argument("key", type=Path)
def sheet(db: str, seed: int, key: Path) -> None:
    model = markos.load(db)
    originals = [tree.text for tree in model.trees]
    random.seed(seed)  # markovify draws from the global generator
    chain = markovify.Text(" ".join(originals), 2)
    random.shuffle(originals)
    groups = {
        "markos": _first(100, model.stream(10_000, seed=seed)),
        "author": _first(30, (each for each in originals if end_mark(each))),
        "markovify": _first(30, (chain.make_sentence() for _ in range(10_000))),
    }
    items = [(name, sentence) for name, sentences in groups.items() for sentence in sentences]
    random.shuffle(items)
    key.write_text(json.dumps(items))
    for number, (_, sentence) in enumerate(items, 1):
        click.echo(f"{number}. {sentence}")


@main.command()
@click.argument("key", type=Path)
@click.argument("labels", type=Path)
def score(key: Path, labels: Path) -> None:
    items = json.loads(key.read_text())
    answers = defaultdict(list)
    for number, grammatical, sensible, *_ in map(str.split, labels.read_text().strip().splitlines()):
        answers[items[int(number) - 1][0]].append((grammatical == "y", sensible == "y"))
    table("writer", "sentences", "grammatical", "makes sense")
    for name, pairs in sorted(answers.items()):
        row(name, len(pairs), *(f"{mean(column):.0%}" for column in zip(*pairs, strict=True)))


if __name__ == "__main__":
    main()
