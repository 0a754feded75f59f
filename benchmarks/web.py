"""How long the playground takes to answer, over HTTP, and how often it has nothing to offer.

    python benchmarks/web.py MODEL [--rounds N] [--treebank FILE.conllu]

Each round generates three sentences, each the best of ten, as the page does, pins two words of the first and clicks a
third, all at random. Then it redoes a line of a sonnet, and clicks a word of another. A request that is refused is
timed too. Times are the process's CPU time, which other programs don't disturb. The goals on a novel are 200 ms, and
400 ms to redo a line.

With --treebank, each round also varies one of its sentences: those of 5 to 25 words that end in a full stop, a
question mark or an exclamation mark.
"""

import argparse
import contextlib
import json
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

import markos
from markos.syntax.conllu import read_trees
from markos.text.words import words
from markos.web.app import Playground
from markos.web.server import serving

_ROUNDS_A_SONNET = 20


class Stopwatch:
    def __init__(self) -> None:
        self.milliseconds: dict[str, list[float]] = defaultdict(list)
        self.refusals = Counter[str]()

    def post(self, name: str, url: str, body: object) -> Any:
        start = time.process_time()
        with contextlib.closing(HTTPConnection(urlsplit(url).netloc)) as connection:
            connection.request("POST", urlsplit(url).path, json.dumps(body))
            response = connection.getresponse()
            answer = json.load(response)
        if response.status not in (200, 422):
            raise RuntimeError(f"{name} failed: {answer['error']}")
        self.note(name, start, is_refused=response.status == 422)
        return answer

    def note(self, name: str, start: float, *, is_refused: bool) -> None:
        self.milliseconds[name].append(1000 * (time.process_time() - start))
        self.refusals[name] += is_refused


def _word_places(line: dict[str, Any]) -> list[int]:
    return [at for at, word in enumerate(line["words"]) if not word["is_mark"]]


def time_sentences(watch: Stopwatch, api: str, rounds: int) -> None:
    for seed in range(rounds):
        order = {"count": 3, "seed": seed, "wishes": {"best_of": 10}}
        piece = watch.post("generate", api + "generate", order)["results"][0]
        places = _word_places(piece["lines"][0])
        word, *pins = Random(seed).sample(places, min(3, len(places)))
        recipe, edit = {"order": order, "text": piece["text"]}, {"word": word, "pins": pins, "seed": seed}
        watch.post("offer, with two words pinned", api + "offer", {"recipe": recipe, "edit": edit})


def time_sonnets(watch: Stopwatch, api: str, rounds: int) -> None:
    random = Random(0)
    for first in range(0, rounds, _ROUNDS_A_SONNET):
        order = {"form": "sonnet", "seed": first}
        piece = watch.post("write a sonnet", api + "generate", order)["results"][0]
        recipe = {"order": order, "text": piece["text"]}
        for seed in range(first, min(first + _ROUNDS_A_SONNET, rounds)):
            line = random.randrange(len(piece["lines"]))
            watch.post("redo a line of it", api + "offer", {"recipe": recipe, "edit": {"line": line, "seed": seed}})
            edit = {"line": line, "word": random.choice(_word_places(piece["lines"][line])), "seed": seed}
            watch.post("offer, in a line of it", api + "offer", {"recipe": recipe, "edit": edit})


def time_variations(watch: Stopwatch, model: markos.Model, treebank: Path, rounds: int) -> None:
    given = read_trees(treebank.read_text("utf-8"), treebank.name)
    trees = [tree for tree in given if 5 <= len(words(tree.text)) <= 25 and tree.text[-1] in ".?!"]
    for seed, tree in enumerate(Random(0).sample(trees, min(rounds, len(trees)))):
        start, is_refused = time.process_time(), False
        try:
            model.vary(tree, seed=seed)
        except markos.Shortfall:
            is_refused = True
        watch.note("`vary`, in the library", start, is_refused=is_refused)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--treebank", type=Path)
    given, watch = parser.parse_args(arguments), Stopwatch()
    with tempfile.TemporaryDirectory() as folder, serving(Playground(Path(folder), given.model)) as address:
        time_sentences(watch, address + "api/", given.rounds)
        time_sonnets(watch, address + "api/", given.rounds // 5)
    if given.treebank:
        time_variations(watch, markos.load(given.model), given.treebank, given.rounds)
    print("| request | median, ms | 95th percentile, ms | refused |\n| --- | --- | --- | --- |")
    for name, times in watch.milliseconds.items():
        slow = sorted(times)[int(0.95 * len(times))]
        print(f"| {name} | {statistics.median(times):.0f} | {slow:.0f} | {watch.refusals[name]} of {len(times)} |")


if __name__ == "__main__":
    main()
