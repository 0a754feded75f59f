"""`markos.Chain` beside markovify and nltk.lm, and the time that each `markos chain` command takes.

    python benchmarks/chain.py [CORPORA] [--clock cpu]

CORPORA holds books/pride.txt and dickens/. Both sides get the same paragraphs, already read and cleaned, and
order 2. Training runs in a fresh process for each side, so that its peak memory is its own.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

CORPORA = {"novel": "books/pride.txt", "Dickens": "dickens"}
HELD_OUT = "books/alice.txt"
ORDER = 2
SECONDS_A_RATE = 1.5


def cpu_seconds() -> float:
    """This process's time, and that of the children it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


CLOCKS = {"wall": time.perf_counter, "cpu": cpu_seconds}


def timed(clock: str, work: Callable[[], object]) -> float:
    start = CLOCKS[clock]()
    work()
    return CLOCKS[clock]() - start


def rate(clock: str, work: Callable[[], int]) -> float:
    """How many things `work` does a second, over as many calls as fit in a moment."""
    start, done = CLOCKS[clock](), 0
    while (spent := CLOCKS[clock]() - start) < SECONDS_A_RATE:
        done += work()
    return done / spent


def train_alone(side: str, text: Path, model: Path, clock: str) -> None:
    """Train and save in this process, and print the seconds, less imports, and the peak megabytes, with them."""
    paragraphs = text.read_text("utf-8").split("\n")
    if side == "markos":
        import markos.text.reading  # noqa: F401  (so that the import isn't timed)
        from markos.chain.model import Chain
        from markos.text.text import Text

        seconds = timed(clock, lambda: Chain.train([Text("text", paragraphs)], ORDER).save(model))
    else:
        import markovify

        # By default markovify drops each sentence with a quote or a bracket, and so learns less of the text.
        seconds = timed(clock, lambda: model.write_text(markovify.Text(paragraphs, ORDER, well_formed=False).to_json()))
    status = Path("/proc/self/status").read_text()  # unlike ru_maxrss, this peak isn't inherited from the parent
    print(json.dumps([seconds, int(status.split("VmHWM:")[1].split()[0]) / 1024]))


def row(corpus: str, measure: str, ours: float, rival: str, theirs: float, advantage: float) -> None:
    print(f"{corpus:8} {measure:46} {ours:12,.2f} {rival:>10} {theirs:12,.2f} {advantage:10,.2f}x", flush=True)


def compare_training(corpus: str, text: Path, folder: Path, clock: str) -> None:
    def best(side: str) -> list[float]:
        command = [sys.executable, __file__, "--clock", clock, "--train", side, str(text), str(folder / side)]
        runs = []
        for _ in range(3 if corpus == "novel" else 1):
            (folder / side).unlink(missing_ok=True)
            runs.append(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))
        return list(min(runs))

    for measure, ours, theirs in zip(
        ("train and save, s", "peak memory, MB"), best("markos"), best("markovify"), strict=True
    ):
        row(corpus, measure, ours, "markovify", theirs, theirs / ours)


def compare_training_commands(corpus: str, text: Path, folder: Path, clock: str) -> None:
    """From the interpreter's start. markos also detects the encoding and cleans the text."""
    script = "open('whole.json', 'w').write(markovify.Text(open(sys.argv[1]).read(), well_formed=False).to_json())"
    sides = [["-m", "markos", "chain", "train", "--db", "whole.bin"], ["-c", f"import sys, markovify; {script}"]]
    runs = [
        partial(subprocess.run, [sys.executable, *side, text], check=True, capture_output=True, cwd=folder)
        for side in sides
    ]
    ours, theirs = (min(timed(clock, run) for _ in range(5 if corpus == "novel" else 1)) for run in runs)
    row(corpus, "train, the whole command, s", ours, "markovify", theirs, theirs / ours)


def compare_generation(corpus: str, chain: Any, saved: Path, clock: str) -> None:
    import markovify

    rival = markovify.Text.from_json(saved.read_text()).compile(inplace=True)
    chain.generate()  # its tables are built once, as the rival's are by `compile`
    random.seed(1)
    for measure, ours, theirs in [
        ("sentences a second, each with its copy limit", {}, {}),
        ("sentences a second, with no copy limit", {"max_copy": "off"}, {"test_output": False}),
    ]:
        our_rate = rate(clock, partial(lambda how: len(chain.sentences(1000, **how)), ours))
        their_rate = rate(clock, partial(lambda how: rival.make_sentence(**how) is not None, theirs))
        row(corpus, measure, our_rate, "markovify", their_rate, our_rate / their_rate)


def compare_scoring(corpus: str, chain: Any, paragraphs: list[str], held_out: list[str], clock: str) -> None:
    from nltk import lm, ngrams
    from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline

    from markos.chain.reading.tokens import item_of, split_text

    def items(text: str) -> list[str]:
        return list(map(item_of, split_text(text)))

    rival = lm.KneserNeyInterpolated(ORDER + 1)
    rival.fit(*padded_everygram_pipeline(ORDER + 1, [items(paragraph) for paragraph in paragraphs]))
    grams = (gram for text in held_out for gram in ngrams(pad_both_ends(items(text), ORDER + 1), ORDER + 1))

    def their_item() -> int:
        *context, item = next(grams)
        rival.score(item, context)
        return 1

    chain.score("")  # the estimate is made once
    our_rate = rate(clock, lambda: sum(len(chain.score(text).items) + 1 for text in held_out))
    their_rate = rate(clock, their_item)
    row(corpus, "Kneser-Ney items scored a second", our_rate, "nltk.lm", their_rate, our_rate / their_rate)


def time_commands(sources: dict[str, Path], other: Path, folder: Path, clock: str) -> None:
    """Whole commands, from the interpreter's start, reading included."""

    def run(*arguments: object) -> None:
        command = [sys.executable, "-m", "markos", "chain", *map(str, arguments)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=folder)

    run("train", other, "--db", "other.bin")
    print(f"\n{'markos chain ..., seconds':32}" + "".join(f"{name:>14}" for name in sources))
    commands = ["train", "gen", "gen -n 1000", "gen --words 20", "next of the", "score Yes.", "top"]
    for command in [*commands, "compare other.bin", "export arpa", "export csv"]:
        seconds = [
            timed(clock, partial(run, *command.split(), *[source] * (command == "train"), "--db", f"{name}.bin"))
            for name, source in sources.items()
        ]
        print(f"{command:32}" + "".join(f"{each:14.2f}" for each in seconds), flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="?", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu is steadier on a busy machine")
    parser.add_argument("--only", choices=["rivals", "commands"])
    parser.add_argument("--train", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    if options.train:
        side, text, model = options.train
        return train_alone(side, Path(text), Path(model), options.clock)
    corpora = options.corpora.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "commands":
            compare_rivals(corpora, Path(scratch), options.clock)
        if options.only != "rivals":
            small = Path(scratch, "small.txt")
            small.write_text(" ".join(" ".join(paragraphs_of(corpora / CORPORA["novel"])).split()[:10_000]), "utf-8")
            sources = {"10,000 words": small} | {name: corpora / path for name, path in CORPORA.items()}
            time_commands(sources, corpora / HELD_OUT, Path(scratch), options.clock)


def paragraphs_of(path: Path) -> list[str]:
    from markos.text.reading import read

    return [paragraph for text in read(path) for paragraph in text.paragraphs]


def compare_rivals(corpora: Path, folder: Path, clock: str) -> None:
    from markos.chain.model import Chain

    held_out = paragraphs_of(corpora / HELD_OUT)[:200]
    print(f"{'corpus':8} {'measure':46} {'markos':>12} {'rival':>10} {'':12} {'advantage':>11}")
    for corpus, path in CORPORA.items():
        paragraphs, text = paragraphs_of(corpora / path), folder / "paragraphs.txt"
        text.write_text("\n".join(paragraphs), "utf-8")
        compare_training_commands(corpus, text, folder, clock)
        compare_training(corpus, text, folder, clock)
        chain = Chain.load(folder / "markos")
        compare_generation(corpus, chain, folder / "markovify", clock)
        compare_scoring(corpus, chain, paragraphs, held_out, clock)


if __name__ == "__main__":
    main()
