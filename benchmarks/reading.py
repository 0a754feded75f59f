"""A blind reading.

    python -m benchmarks.reading sheet MODEL SEED KEY --also released=FILE --blend-with OTHER > sheet.txt
    python -m benchmarks.reading score KEY LABELS...

The sheet has the questions, and then shuffles the sentences of 8 to 25 words from several writers. Each LABELS file is
one reader's, with a line for each sentence: its number, y or n, and two marks from 0 to 3.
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

QUESTIONS = """Give each sentence three marks, on one line after its number, as in `17 y 2 1`.
1. Grammatical, y or n: a complete sentence with no error of grammar, in the English of its period?
2. Sense, 0 to 3: could it appear in some story or article without puzzling the reader? 3 entirely natural, 2 yes though
   slightly odd, 1 puzzling, 0 nonsense.
3. Striking, 0 to 3: would someone who enjoys literary bots and found poetry stop on it, as vivid, funny or beautiful?
   It may be surreal, but not garbled. 3 a gem, 2 would post it, 1 mildly interesting, 0 dull or garbled.
"""
_WRITTEN, _MOST_READ, _FOR_COMPARISON = 150, 100, 20
_YES = 2  # the lowest mark that counts as one


@click.group(help=__doc__)
def main() -> None:
    pass


def _first(count: int, sentences: Iterable[str | None]) -> list[str]:
    return list(islice((each for each in sentences if each and 8 <= len(words(each)) <= 25), count))


@main.command()
@click.argument("db")
@click.argument("seed", type=int)
@click.argument("key", type=Path)
@click.option("--also", multiple=True, metavar="NAME=FILE", help="Another writer's sentences, one a line.")
@click.option("--blend-with", metavar="MODEL")
def sheet(db: str, seed: int, key: Path, also: list[str], blend_with: str | None) -> None:
    model = markos.load(db)
    written: dict[str, Iterable[str]] = {
        "default": model.sentences(_WRITTEN, seed=seed),
        "--surprise 0": model.sentences(_WRITTEN, seed=seed + 1, surprise=0),
        "--surprise 1": model.sentences(_WRITTEN, seed=seed + 2, surprise=1),
    }
    if blend_with:
        written["--blend"] = markos.mix([model, markos.load(blend_with)]).sentences(_WRITTEN, seed=seed, blend=True)
    for name, _, path in (each.partition("=") for each in also):
        written[name] = Path(path).read_text("utf-8").splitlines()
    groups = {name: _first(_MOST_READ, sentences) for name, sentences in written.items()}

    originals = [tree.text for tree in model.trees]
    random.seed(seed)  # markovify draws from the global generator
    chain = markovify.Text(" ".join(originals), 2)
    random.shuffle(originals)
    groups["the author"] = _first(_FOR_COMPARISON, (each for each in originals if end_mark(each)))
    groups["markovify"] = _first(_FOR_COMPARISON, (chain.make_sentence() for _ in range(10_000)))
    items = [(name, sentence) for name, sentences in groups.items() for sentence in sentences]
    random.shuffle(items)
    key.write_text(json.dumps(items))
    click.echo(QUESTIONS)
    for number, (_, sentence) in enumerate(items, 1):
        click.echo(f"{number}. {sentence}")


@main.command()
@click.argument("key", type=Path)
@click.argument("labels", type=Path, nargs=-1, required=True)
def score(key: Path, labels: list[Path]) -> None:
    items = json.loads(key.read_text())
    answers = defaultdict(list)
    for line in (line for path in labels for line in path.read_text().strip().splitlines()):
        number, grammatical, sense, striking = line.split()
        writer = items[int(number.rstrip(".")) - 1][0]
        answers[writer].append((grammatical == "y", int(sense) >= _YES, int(striking) >= _YES))
    table("writer", "marks", "grammatical", "makes sense", "worth posting")
    for name, marks in sorted(answers.items()):
        row(name, len(marks), *(f"{mean(column):.0%}" for column in zip(*marks, strict=True)))


if __name__ == "__main__":
    main()
