"""gen, poem and vary."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from markos.cli import options
from markos.cli.models import mixed, mixed_dbs
from markos.errors import BadRequest, Shortfall
from markos.show.formats import FORMATS, spaced

_format = click.option("--format", "format_name", type=click.Choice(list(FORMATS)), default="text", show_default=True)
_include = click.option("--include", multiple=True, metavar="WORD", help="A word that has to appear. Repeatable.")
_avoiding = options.options(
    click.option("--avoid", multiple=True, metavar="WORD", help="A word that must not appear. Repeatable."),
    click.option("--avoid-file", metavar="FILE", help="A list of words to avoid, one a line."),
    click.option("--avoid-letters", metavar="LETTERS", help="Letters that must not appear."),
)


@click.command()
@options.count
@click.option("--total-words", type=int, metavar="N", help="Write a text this long, in paragraphs.")
@options.seed
@click.option("--history", metavar="FILE", help="Never repeat a sentence of this file, and add to it.")
@mixed_dbs
@click.option("--wild", type=float, metavar="0..1", help="From the safest grafts to the classic model.  [default: 0]")
@click.option("--classic", is_flag=True, help="Let any frame of a word fill its placeholder.")
@options.max_copy
@click.option("--words", metavar="N|MIN-MAX", help="The length in words.")
@click.option("--max-chars", type=int, metavar="N", help="The most characters.")
@click.option("--syllables", type=int, metavar="N", help="The length in syllables.")
@click.option("--question", is_flag=True, help="Ask a question.")
@_include
@click.option("--start", metavar="TEXT", help="The first words.")
@click.option("--end", metavar="TEXT", help="The last words.")
@click.option("--rhyme", metavar="WORD", help="End on a rhyme for this word.")
@_avoiding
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
@click.argument("name", metavar="[haiku|couplet|limerick|sonnet]", required=False)
@click.option("--form", type=Path, metavar="FILE", help="A form of your own: see the manual's recipes.")
@options.count
@options.seed
@mixed_dbs
@_include
@_avoiding
@options.max_copy
def poem(
    name: str | None, form: Path | None, count: int, dbs: list[str], weights: list[float] | None, **wishes: Any
) -> None:
    """Write poems, with a blank line between them.

    \b
    Example:
      markos poem haiku -n 3 --include moon
    """
    from markos.verse.form import Form

    if (name is None) == (form is None):
        raise BadRequest(f"Give either a form's name ({', '.join(Form.names())}) or --form FILE, but not both.")
    chosen = Form.of(form or str(name).lower())
    _print(spaced(_as_far_as_it_goes(lambda: mixed(dbs, weights).poems(chosen, count, **wishes))))


@click.command()
@click.argument("sentence")
@options.count
@options.seed
@mixed_dbs
@click.option("--keep", multiple=True, metavar="WORD", help="A word to leave in place. Repeatable.")
@_avoiding
@options.max_copy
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
