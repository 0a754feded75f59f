"""train, parse and forget."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from markos.cli import options
from markos.cli.models import one_db
from markos.store import forgetting
from markos.store.learning import train_file
from markos.syntax.conllu import write_trees
from markos.syntax.parsing import parse as parse_texts

_parsing = options.options(
    click.option("--lang", metavar="CODE", help="The text's language.  [default: en]"),
    click.option(
        "--parser", metavar="NAME|FOLDER", help="A Stanza package or model folder.  [default: the bundled one]"
    ),
    click.option(
        "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to parse in.  [default: the cores]"
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster."),
)


@click.command()
@options.reading
@one_db
@click.option("--add", is_flag=True, help="Add to the model, in place of replacing it.")
@_parsing
def train(db: Path, add: bool, lang: str | None, **given: Any) -> None:
    """Learn from files, folders or standard input.

    \b
    Example:
      markos train novel.epub
      markos train --add --lines chat.txt
    """
    texts = options.read_texts(given)
    with _progress() as progress:
        corpus = train_file(db, texts, lang, add, progress=progress, **given).tables.corpus
    sentences, words = options.counted(len(corpus.source), "sentence"), options.counted(len(corpus.spelling), "word")
    options.notice(f"{db} holds {sentences}, of {words}.")


@click.command()
@options.reading
@_parsing
def parse(lang: str | None, **given: Any) -> None:
    """Print the parse of some text as CoNLL-U.

    \b
    Example:
      markos parse story.txt > story.conllu
    """
    texts = options.read_texts(given)
    with _progress() as progress:
        parsed = parse_texts(texts, lang=lang or "en", progress=progress, **given)
    sys.stdout.writelines(write_trees(tree for trees in parsed for tree in trees))


@click.command()
@click.argument("source")
@one_db
def forget(source: str, db: Path) -> None:
    """Remove a text from the model and from every file kept beside it.

    \b
    Example:
      markos forget diary.txt
    """
    options.notice(forgetting.forget(db, source))


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar, on a terminal only."""
    from tqdm import tqdm  # not in the light install, where --help and forget still work

    with tqdm(desc="Parsing", unit=" words", unit_scale=True, disable=None, leave=False) as bar:

        def report(done: int, total: int) -> None:
            if not bar.total and done:
                options.notice(f"Resuming: {done:,} of {total:,} words are already parsed.")
            bar.total = total
            bar.update(done - bar.n)

        yield report
