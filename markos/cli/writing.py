"""gen, poem and vary."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from markos.cli import options
from markos.cli.models import mixed, mixed_dbs
from markos.cli.wishing import wishes_of
from markos.errors import BadRequest, Shortfall
from markos.generate.asking import check_whole
from markos.show.formats import FORMATS, spaced

_format = click.option("--format", "format_name", type=click.Choice(list(FORMATS)), default="text", show_default=True)


@click.command()
@options.count
@click.option("--total-words", type=int, metavar="N", help="Write a text this long, in paragraphs.")
@options.seed
@click.option("--history", metavar="FILE", help="Never repeat a sentence of this file, and add to it.")
@mixed_dbs
@wishes_of("gen")
@_format
def gen(
    count: int, total_words: int | None, dbs: list[str], weights: list[float] | None, format_name: str, **wishes: Any
) -> None:
    """Write new sentences, one a line.

    \b
    Example:
      markos gen -n 5 --seed 7
      markos gen --words 12 --include rain --avoid-letters z
    """
    if total_words is not None and count > 1:
        raise BadRequest("-n counts sentences and --total-words counts words. Give one or the other.")
    model = mixed(dbs, weights)
    if total_words is None:
        _print(FORMATS[format_name](model.stream(count, **wishes)))
        return
    paragraphs = model.paragraphs(total_words, **wishes)
    if format_name == "text":
        _print(spaced(map(" ".join, paragraphs)))
    else:
        _print(FORMATS[format_name](line for paragraph in paragraphs for line in paragraph))


@click.command()
@click.argument("name", metavar="[FORM]", required=False)
@click.option("--form", type=Path, metavar="FILE", help="A form of your own: see the manual's page on poems.")
@click.option("--redo", type=int, multiple=True, metavar="N", help="Replace this line of the seed's poem. Repeatable.")
@options.count
@options.seed
@mixed_dbs
@wishes_of("poem")
def poem(
    name: str | None,
    form: Path | None,
    redo: Sequence[int],
    count: int,
    dbs: list[str],
    weights: list[float] | None,
    **wishes: Any,
) -> None:
    """Write poems: haiku, tanka, couplet, limerick, sonnet, villanelle, pantoum, ballad or free.

    \b
    Example:
      markos poem haiku -n 3 --about moon
      markos poem sonnet --about ice --seed 1 --redo 3
    """
    from markos.verse.form import Form

    name = name or ("free" if wishes["acrostic"] and not form else None)
    if (name is None) == (form is None):
        raise BadRequest(f"Give either a form's name ({', '.join(Form.names())}) or --form FILE, but not both.")
    chosen = Form.of(form or str(name).lower())
    if redo and (wishes["seed"] is None or count > 1):
        raise BadRequest("--redo changes one poem that you have seen. Give that poem's --seed, and no -n.")
    for line in redo:
        check_whole("--redo", line, 1, len(chosen.spelling(wishes["acrostic"]).verses))
    poems = _as_far_as_it_goes(lambda: mixed(dbs, weights).poems(chosen, count, **wishes))
    for at, written in enumerate(poems):
        for line in redo:
            written = written.redo(line - 1, seed=wishes["seed"])
        between = "\n\n" if written.stanzas[1:] else "\n"
        _print([between * bool(at), written, "\n"])


@click.command()
@click.argument("sentence")
@options.count
@options.seed
@mixed_dbs
@click.option("--keep", multiple=True, metavar="WORD", help="A word to leave in place. Repeatable.")
@wishes_of("vary")
@click.option("--parser", metavar="NAME|FOLDER", help="A Stanza package or model folder.  [default: the bundled one]")
@_format
def vary(
    sentence: str, count: int, dbs: list[str], weights: list[float] | None, format_name: str, **wishes: Any
) -> None:
    """Keep a sentence's shape, and regrow its words from the model.

    \b
    Example:
      markos vary "The old dog slept by the fire." --keep dog -n 5
    """
    _print(FORMATS[format_name](_as_far_as_it_goes(lambda: mixed(dbs, weights).vary(sentence, count, **wishes))))


def _as_far_as_it_goes(write: Callable[[], Sequence[Any]]) -> Iterator[Any]:
    try:
        yield from write()
    except Shortfall as error:
        yield from error.found
        raise


def _print(pieces: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(pieces)
    finally:
        sys.stdout.flush()
