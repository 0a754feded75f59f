"""Every feature's time and peak memory, as a whole command and in the library, on texts of three sizes."""

import shlex
import shutil
import time
from collections.abc import Callable, Sequence

import markos
from benchmarks.common import MARKOS, Run, Workspace, row, run, table

_SENTENCE = "The old lady wrote a long letter to her sister."
_FEATURES: dict[str, Callable[[markos.Model], object]] = {
    "gen": lambda model: model.sentence(),
    "gen -n 20 --words 12 --include house --include mother": lambda model: model.sentences(
        20, words=12, include=["house", "mother"]
    ),
    "gen -n 20": lambda model: model.sentences(20),
    "gen -n 20 --surprise 1": lambda model: model.sentences(20, surprise=1),
    "gen --about mother": lambda model: model.sentence(about="mother"),
    "gen -n 20 --wild 0.5": lambda model: model.sentences(20, wild=0.5),
    "gen -n 20 --classic": lambda model: model.sentences(20, classic=True),
    "book --total-words 50000": lambda model: model.book(50_000),
    "poem haiku": lambda model: model.poem("haiku"),
    "poem sonnet": lambda model: model.poem("sonnet"),
    "poem sonnet --include house --include mother": lambda model: model.poem("sonnet", include=["house", "mother"]),
    "poem villanelle": lambda model: model.poem("villanelle"),
    f"vary '{_SENTENCE}'": lambda model: model.vary(_SENTENCE),
    "info": lambda model: model.info(),
    "export tracery": lambda model: model.tracery(),
}


def features(work: Workspace, names: Sequence[str]) -> None:
    """In brackets is the library's second call on a loaded model."""
    table("command", *names)
    row("`train`", *(_cell(work.training(name)) for name in names))
    paths = [work.model(name) for name in names]
    models = [markos.load(path) for path in paths]
    for command, call in _FEATURES.items():
        runs = [run([*MARKOS, *shlex.split(command), "--db", path]) for path in paths]
        cells = (f"{_cell(done)} ({_warm(call, model)})" for done, model in zip(runs, models, strict=True))
        row(f"`{command.partition(chr(39))[0].strip()}`", *cells)
    other = work.path("other", "json")
    extra = work.corpora / "verse" / "genesis.txt"
    run([*MARKOS, "train", extra, "--db", other])
    row(
        "`gen`, mixed with a short text", *(_cell(run([*MARKOS, "gen", "--db", path, "--db", other])) for path in paths)
    )
    added = []
    for path in paths:
        for suffix in ("", ".index"):
            shutil.copyfile(f"{path}{suffix}", f"{other}{suffix}")
        added.append(_cell(run([*MARKOS, "train", "--add", extra, "--db", other])))
    row("`train --add`, a short text", *added)


def _cell(done: Run) -> str:
    return "failed" if done.status else f"{done.seconds:.1f} s, {done.megabytes:,.0f} MB"


def _warm(call: Callable[[markos.Model], object], model: markos.Model) -> str:
    try:
        call(model)
        start = time.perf_counter()
        call(model)
    except markos.Shortfall:
        return "failed"
    return f"{1000 * (time.perf_counter() - start):,.0f} ms"
