"""info and export."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from markos.cli.models import one_db
from markos.cli.options import counted, notice
from markos.cli.wishing import wish, wishes_of
from markos.corpus.frames import Frames
from markos.generate.wishes import Allow
from markos.model import load


@click.command()
@click.argument("word", required=False)
@one_db
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@wish("allow")
def info(word: str | None, db: Path, allow: Allow, as_json: bool) -> None:
    """Say what a model holds and what it left out, or show a word's frames.

    \b
    Example:
      markos info
      markos info harbour
    """
    model = load(db)
    found = model.frames(word, allow=allow) if word else model.info()
    describe = _frames if word else _summary
    click.echo(json.dumps(found, ensure_ascii=False, indent=2) if as_json else "\n".join(describe(found)))


def _summary(found: dict[str, Any]) -> Iterator[str]:
    yield ", ".join(counted(found[f"{noun}s"], noun) for noun in ("sentence", "word", "frame"))
    yield f"Language: {', '.join(found['languages'])}"
    share = found["distinct_words_in_use"] / found["distinct_words"]
    yield f"Distinct words: {found['distinct_words']:,}, of which the safest grafts can use {share:.0%}"
    yield "\nSources:"
    for source in found["sources"]:
        yield f"  {source['name']}: {counted(source['sentences'], 'sentence')}, {counted(source['words'], 'word')}"
    yield "\nSentences left out as patterns, though they lend phrases:"
    yield from [f"  {count:7,}  {reason}" for reason, count in found["left_out"].items()] or ["  none"]
    yield "\nWithheld from all output, unless --allow names the kind:"
    yield from [f"  {count:7,}  {kind}" for kind, count in found["withheld"].items()] or ["  nothing"]


def _frames(found: Frames) -> Iterator[str]:
    for placeholder, counts in found.items():
        yield placeholder
        yield from (f"  {count:5,}  {frame}" for frame, count in counts.items())


@click.command()
@click.argument("kind", type=click.Choice(["tracery", "conllu"]))
@one_db
@wishes_of("export")
def export(kind: str, db: Path, **wishes: Any) -> None:
    """Print the model as a Tracery grammar, or its parsed sentences as CoNLL-U.

    \b
    Example:
      markos export tracery > grammar.json
    """
    if kind == "conllu" and any(value for name, value in wishes.items() if name != "allow"):
        raise click.UsageError("CoNLL-U is the whole text, so nothing can be avoided in it. Drop the flag.")
    model = load(db)
    if kind == "tracery":
        click.echo(json.dumps(model.tracery(**wishes), ensure_ascii=False, indent=0))
    else:
        from markos.syntax.conllu import write_trees

        sys.stdout.writelines(write_trees(model.trees))
        if kinds := model.info()["withheld"]:
            notice(f"This is the whole text, with its {', '.join(kinds)}. Keep it as private as the model.")
