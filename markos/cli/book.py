"""book."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from markos.cli import options
from markos.cli.models import mixed, mixed_dbs
from markos.cli.wishing import wish
from markos.errors import Shortfall
from markos.generate.wishes import FLAGS
from markos.model import BOOK_WORDS

_WISHES = {"about", "surprise", "blend", "wild", "avoid", "avoid_file", "avoid_letters", "allow", "max_copy"}


@click.command()
@click.option("--total-words", type=int, default=BOOK_WORDS, metavar="N", show_default=True, help="Less the titles.")
@click.option("--chapters", type=int, metavar="N", help="How many.  [default: one for each 4,000 words]")
@click.option("--cast", metavar="NAME:PRONOUN,...", help="The people, with he, she or they.  [default: the text's own]")
@options.seed
@mixed_dbs
@options.options(*(wish(keyword) for keyword in FLAGS if keyword in _WISHES))
def book(dbs: list[str], weights: list[float] | None, **wishes: Any) -> None:
    """Write a book in Markdown, with a title and chapters.

    \b
    Example:
      markos book --seed 1 > novel.md
      markos book --total-words 5000 --chapters 3 --cast "Ada:she,Tom:he" --about river
    """
    model = mixed(dbs, weights)
    try:
        with _progress(wishes["total_words"]) as progress:
            written = model.book(progress=progress, **wishes)
    except Shortfall as error:
        sys.stdout.writelines(f"{each}\n" for each in error.found)
        raise
    print(written, flush=True)


@contextlib.contextmanager
def _progress(total_words: int) -> Iterator[Callable[[int, int], None] | None]:
    """A bar, on a terminal only."""
    if not sys.stderr.isatty():
        yield None
        return
    with click.progressbar(length=total_words, label="Writing", file=sys.stderr) as bar:
        yield lambda done, total: bar.update(done - bar.pos)
