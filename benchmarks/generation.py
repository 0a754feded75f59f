"""Plain and constrained sentences, beside markovify."""

import sys
import time
from collections.abc import Callable

import markovify

import markos
from benchmarks.common import MARKOS, Workspace, row, run, table
from markos.generate.request import Request, phrase_of
from markos.generate.wishes import Wishes

_RIVAL = """
import sys, markovify
model = markovify.Text.from_json(open(sys.argv[1]).read())
wanted = int(sys.argv[2])
while wanted:
    if sentence := model.make_sentence():
        print(sentence)
        wanted -= 1
"""
_RIVAL_SECONDS = 10
_REQUESTS: dict[str, Wishes] = {
    "7 words": {"words": 7},
    "35 words": {"words": 35},
    "12 words, with *letter* and *garden*": {"words": 12, "include": ["letter", "garden"]},
    "with *dance*, *carriage* and *morning*": {"include": ["dance", "carriage", "morning"]},
    "from *Jane* to *evening*, in 90 characters": {"start": "Jane", "end": "evening", "max_chars": 90},
    "10 to 14 words, without *the* or *I*": {"words": "10-14", "avoid": ["the", "I"]},
    "no letter *e*": {"avoid_letters": "e"},
    "a question": {"question": True},
}


def plain(work: Workspace, with_dickens: bool) -> None:
    table("work", "markos", "markovify", "ratio")
    model, rival = work.model("novel"), work.rival("novel")
    one, many = (run([sys.executable, "-c", _RIVAL, rival, count], repeats) for count, repeats in ((1, 9), (20_000, 1)))
    for name, flags in {"": [], ", `--best-of 1`": ["--best-of", "1"]}.items():
        command = [*MARKOS, "gen", "--db", model, *flags]
        ours = run(command, 9)
        cells = (f"{each.seconds:.3f} s, {each.megabytes:.0f} MB" for each in (ours, one))
        row(f"one sentence, cold{name}", *cells, f"{one.seconds / ours.seconds:.1f}x")
        _rates(f"20,000 sentences{name}", 20_000 / run([*command, "-n", 20_000], 3).seconds, 20_000 / many.seconds)
    _rates(
        "200,000 sentences",
        200_000 / run([*MARKOS, "gen", "--db", model, "-n", 200_000]).seconds,
        20_000 / many.seconds,
    )
    if with_dickens:
        loaded, chain = markos.load(work.model("Dickens")), markovify.Text.from_json(work.rival("Dickens").read_text())
        fast = _rate(lambda: len(loaded.sentences(20_000)))
        _rates("sentences from Dickens, once loaded", fast, _rate(lambda: chain.make_sentence() is not None))


def _rate(work: Callable[[], int]) -> float:
    start, done = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < 4:
        done += work()
    return done / spent


def _rates(name: str, ours: float, theirs: float) -> None:
    row(name, f"{ours:,.0f} a second", f"{theirs:,.0f} a second", f"{ours / theirs:,.1f}x")


def constrained(work: Workspace) -> None:
    """markos is timed as a whole command, and markovify from loading its model. It retries until its time is up."""
    table("20 sentences", "markos", "`--best-of 1`", "markovify, retrying")
    model, rival = work.model("novel"), work.rival("novel")
    for name, wishes in _REQUESTS.items():
        request = Request.of(wishes)
        command, ours = [*MARKOS, "gen", "--db", model, "-n", 20, *_flags(wishes)], []
        for done in (run(command), run([*command, "--best-of", 1], 3)):
            fitting = {line for line in done.output.splitlines() if request.accepts(line, phrase_of(line))}
            ours.append(_result(len(fitting), done.seconds))
        start, found = time.perf_counter(), set[str]()
        chain = markovify.Text.from_json(rival.read_text())
        while len(found) < 20 and time.perf_counter() - start < _RIVAL_SECONDS:
            sentence = chain.make_sentence(test_output=False)
            if request.accepts(sentence, phrase_of(sentence)) and chain.test_sentence_output(sentence.split(), 0.7, 15):
                found.add(sentence)
        row(name, *ours, _result(len(found), time.perf_counter() - start))


def _flags(wishes: Wishes) -> list[str]:
    return [
        f"--{name.replace('_', '-')}" + ("" if each is True else f"={each}")
        for name, value in wishes.items()
        for each in (value if isinstance(value, list) else [value])
    ]


def _result(found: int, seconds: float) -> str:
    return f"{seconds:.2f} s" if found == 20 else f"only {found} in {seconds:.0f} s"
