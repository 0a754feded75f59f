"""A blind reading of long texts.

    python -m benchmarks.passages sheet MODEL SEED KEY [--rival TEXT] > sheet.txt
    python -m benchmarks.passages score KEY LABELS

The sheet shuffles passages of five sentences from a text of 50,000 words with the author's, and with those of any rival
text. A passage starts at any sentence, so some run from one scene into the next. Copying goes to standard error.

LABELS has a line for each passage: its number, then 3 if it could be from a story, 2 if it is one scene with the same
people though with a jump, 1 for loosely related sentences, or 0 for unrelated ones.
"""

import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import mean

import click

import markos
from benchmarks.common import row, table
from markos.prose.gate import RUN, spelling_of

_SENTENCES, _WORDS = 5, 50_000
_WIDER, _WINDOWS = 2, 20  # a source passage is so many times as long, and so many of the likeliest are compared
_SENTENCE = re.compile(r""".+?(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?][”’"']*(?: (?=[“‘"']?[A-Z])|\n|$)|\n|$)""")


@click.group(help=__doc__)
def main() -> None:
    pass


def passages(text: str, count: int, random: Random) -> list[str]:
    sentences = _SENTENCE.findall(text.replace("\n\n", "\n"))
    starts = range(0, len(sentences) - _SENTENCES + 1, _SENTENCES)
    return ["".join(sentences[at : at + _SENTENCES]).strip() for at in random.sample(starts, min(count, len(starts)))]


def in_order(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the longest common subsequence, a bit for each word of `one` (Hyyrö 2004)."""
    places: dict[str, int] = defaultdict(int)
    for at, word in enumerate(one):
        places[word] |= 1 << at
    unmatched = whole = (1 << len(one)) - 1
    for word in other:
        matched = unmatched & places[word]
        unmatched = ((unmatched + matched) | (unmatched - matched)) & whole
    return len(one) - unmatched.bit_count()


class Original:
    def __init__(self, text: str) -> None:
        self._words = spelling_of(text)
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at in range(len(self._words)):
            self._places[tuple(self._words[at : at + 3])].append(at)

    def borrowed(self, passage: str) -> float:
        """The share of its words that are found, in order, in one passage of the source."""
        own = spelling_of(passage)
        step = max(len(own) // 4, 1)
        triples = (self._places.get(tuple(own[at : at + 3]), []) for at in range(len(own)))
        near = Counter(place // step for places in triples for place in places)
        starts = {max((at - back) * step, 0) for at, _ in near.most_common(_WINDOWS) for back in range(4 * _WIDER)}
        return max((in_order(own, self._words[at : at + _WIDER * len(own)]) for at in starts), default=0) / len(own)


def commonest_run(text: str) -> int:
    own = spelling_of(text)
    return max(Counter(zip(*(own[at:] for at in range(RUN)), strict=False)).values(), default=0)


@main.command()
@click.argument("db")
@click.argument("seed", type=int)
@click.argument("key", type=Path)
@click.option("--rival", type=Path, multiple=True, help="A text in paragraphs, such as an older release's. Repeatable.")
@click.option("-n", "count", default=30, show_default=True, help="Passages of markos's. The others have half as many.")
def sheet(db: str, seed: int, key: Path, rival: list[Path], count: int) -> None:
    model, random, start = markos.load(db), Random(seed), time.process_time()
    texts = {"markos": model.text(_WORDS, seed=seed)}
    click.echo(f"{_WORDS:,} words took {time.process_time() - start:.1f} s of CPU.", err=True)
    texts |= {"author": " ".join(tree.text for tree in model.trees)}
    texts |= {path.stem: path.read_text("utf-8") for path in rival}
    original = Original(texts["author"])
    items = []
    for name, text in texts.items():
        chosen = passages(text, count if name == "markos" else count // 2, random)
        items += [(name, passage) for passage in chosen]
        shares = list(map(original.borrowed, chosen))
        copying = f"{mean(shares):.0%} of a passage is from one of the source's, and at most {max(shares):.0%}"
        different = len(set(spelling_of(text)[:_WORDS]))
        repeats = f"the commonest run of {RUN} words comes {commonest_run(text)} times; {different:,} different words"
        click.echo(f"{name}: {copying}; {repeats}.", err=True)
    random.shuffle(items)
    key.write_text(json.dumps(items))
    for number, (_, passage) in enumerate(items, 1):
        click.echo(f"{number}. {passage}\n")


@main.command()
@click.argument("key", type=Path)
@click.argument("labels", type=Path)
def score(key: Path, labels: Path) -> None:
    items = json.loads(key.read_text())
    marks = defaultdict(list)
    for number, mark, *_ in map(str.split, labels.read_text().strip().splitlines()):
        marks[items[int(number) - 1][0]].append(int(mark))
    table("writer", "passages", "one scene", "could be from a story")
    for name, given in sorted(marks.items()):
        row(name, len(given), *(f"{mean(mark >= least for mark in given):.0%}" for least in (2, 3)))


if __name__ == "__main__":
    main()
