"""Sentences of every kind that the critic will meet, for the teacher to mark.

python -m tools.critic.samples MODELS samples.txt
"""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import click
import markovify

import markos
from markos.generate.wishes import Wishes
from tools.critic.damage import damaged

# The most sentences to take from each model, or from a blend of two.
PLAN = {
    **{f"dickens-{part}": 12_000 for part in range(1, 13)},
    "moby": 36_000,
    "chesterton": 33_000,
    "dracula": 26_000,
    "ewt": 26_000,
    "inaugural": 16_000,
    "state-union": 9_000,
    "grimm": 14_000,
    "pride": 12_000,
    "leaves": 8_000,
    "bryant": 7_000,
    "alice": 3_000,
    "sonnets": 1_000,
    "moby+alice": 8_000,
    "ewt+dracula": 8_000,
    "inaugural+grimm": 6_000,
    "chesterton+leaves": 6_000,
}
STYLES: list[tuple[float, Wishes]] = [(0.5, {"surprise": 0.5}), (0.35, {"surprise": 1}), (0.15, {"wild": 0.12})]
# Beside each sentence of markos's: the author's own, a word chain's, and copies that are broken on purpose.
AUTHORS, CHAINS, DAMAGED = 0.07, 0.015, 0.03
MOST_FROM_A_PATTERN = 4
MOST_WORDS = 26
_DRAWS_FOR_EACH = 3


def varied(model: markos.Model, wishes: Wishes, count: int) -> Iterator[str]:
    """Up to `count` unpicked sentences, few of which share a pattern."""

    def lines() -> Iterator[str]:
        uses: Counter[int] = Counter()
        with suppress(markos.Shortfall):
            for line in model.stream(count * _DRAWS_FOR_EACH, seed=0, **(wishes | Wishes(best_of=1))):
                uses[pattern := line.draw.rules[0]] += 1
                if uses[pattern] <= MOST_FROM_A_PATTERN:
                    yield str(line)

    return islice(lines(), count)


def originals_and_garble(model: markos.Model, count: int) -> Iterator[str]:
    originals = [tree.text for tree in model.trees]
    short = [text for text in originals if len(text.split()) <= MOST_WORDS]
    yield from random.sample(short, min(int(AUTHORS * count), len(short)))
    chain = markovify.Chain([sentence.split() for sentence in short], state_size=2)
    yield from (" ".join(chain.walk()) for _ in range(int(CHAINS * count)))


@click.command()
@click.argument("models", type=Path)
@click.argument("output", type=Path)
def main(models: Path, output: Path) -> None:
    random.seed(0)
    found: list[str] = []
    for names, count in PLAN.items():
        model, is_blend = markos.mix([markos.load(models / f"{name}.json") for name in names.split("+")]), "+" in names
        found += () if is_blend else originals_and_garble(model, count)
        for share, wishes in STYLES:
            found += varied(model, wishes | Wishes(blend=is_blend), int(share * count))
    found += damaged(random.sample(found, int(DAMAGED * len(found))))
    texts = sorted({text for text in found if len(text.split()) <= MOST_WORDS})
    random.shuffle(texts)
    output.write_text("\n".join(texts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
