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

# The models in a mix, --wild, and the most sentences to take.
PLAN = [
    (["pride"], 0, 2200),
    (["hard-times"], 0, 3000),
    (["grimm"], 0, 3000),
    (["ewt"], 0, 2800),
    (["leaves"], 0, 2000),
    (["alice"], 0, 500),
    (["sonnets"], 0, 200),
    (["expectations10k"], 0, 500),
    (["alice", "sonnets"], 0, 500),
    (["ewt", "grimm"], 0, 2200),
    (["hard-times", "leaves"], 0, 2500),
    (["grimm"], 0.1, 1500),
    (["hard-times"], 0.05, 1500),
    (["leaves"], 0.1, 800),
    (["ewt"], 0.15, 1200),
    (["pride"], 0.3, 800),
    (["alice"], 0.2, 400),
    (["expectations10k"], 0.4, 400),
]
AUTHORS_SENTENCES, CHAIN_SENTENCES = 130, 130  # from each model
MOST_FROM_A_PATTERN = 2
MOST_WORDS = 26
_DRAWS_FOR_EACH = 4


def pattern(line: markos.Line) -> str:
    """The source sentence that gave a line its root."""
    root = next(node for node, word in enumerate(line.tree) if word.head < 0)
    return next(stretch.sentence for stretch in line.sources if stretch.start <= root < stretch.stop)


def varied(model: markos.Model, wild: float, count: int, seed: int = 0) -> Iterator[str]:
    """Up to `count` sentences, few of which share a pattern."""

    def lines() -> Iterator[str]:
        uses: Counter[str] = Counter()
        with suppress(markos.Shortfall):
            for line in model.stream(count * _DRAWS_FOR_EACH, wild=wild, seed=seed):
                uses[source := pattern(line)] += 1
                if uses[source] <= MOST_FROM_A_PATTERN:
                    yield str(line)

    return islice(lines(), count)


def originals_and_garble(model: markos.Model) -> Iterator[str]:
    """Some of the author's own sentences, and some of a word chain's."""
    originals = [tree.text for tree in model.trees]
    yield from random.sample(originals, min(AUTHORS_SENTENCES, len(originals)))
    chain = markovify.Chain([sentence.split() for sentence in originals], state_size=2)
    walks = {" ".join(chain.walk()) for _ in range(CHAIN_SENTENCES * 2)}
    yield from random.sample(sorted(walks - set(originals)), k=min(CHAIN_SENTENCES, len(walks - set(originals))))


@click.command()
@click.argument("models", type=Path)
@click.argument("output", type=Path)
def main(models: Path, output: Path) -> None:
    random.seed(0)
    loaded = {name: markos.load(models / f"{name}.json") for names, _, _ in PLAN for name in names}
    found = [text for model in loaded.values() for text in originals_and_garble(model)]
    for names, wild, count in PLAN:
        found += varied(markos.mix([loaded[name] for name in names]), wild, count)
    texts = sorted({text for text in found if len(text.split()) <= MOST_WORDS})
    random.shuffle(texts)
    output.write_text("\n".join(texts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
