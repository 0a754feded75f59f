"""`markos chain`: the group, and the commands that make chains and write with them."""

import sys
from pathlib import Path
from typing import Any

import click

from markos.chain.formats import storage
from markos.chain.model import Chain
from markos.cli import chain_reports, options
from markos.cli.chain_options import db, dbs, load, smoothing
from markos.cli.options import notice
from markos.cli.wishing import wish
from markos.generate.wishes import Allow


@click.group()
def chain() -> None:
    """Ordinary n-gram Markov chains: generate, smooth and score, with no parser.

    \b
    Example:
      markos chain train novel.txt --order 2
      markos chain gen -n 5
    """


@chain.command()
@options.reading
@db
@click.option("--order", type=int, default=2, metavar="N", help="Items of context; 1 makes bigrams.  [default: 2]")
@click.option("--level", type=click.Choice(["word", "char"]), default="word", help="What an item is.  [default: word]")
@click.option("--vocab", type=int, metavar="V", help="Keep the V commonest words; the rest are unknown.")
@click.option("--fold-case", "--lowercase", is_flag=True, help="Put everything in lower case.")
@smoothing("For `next`, `score` and `export`.  [default: kneser-ney]")
def train(db: Path, **how: Any) -> None:
    """Count the n-grams in files, folders or standard input.

    \b
    Example:
      markos chain train novel.txt
      markos chain train names.txt --lines --level char --order 3 --db names.bin
    """
    storage.check_target(db)
    trained = Chain.train(options.read_texts(how), **how)
    previous = trained.save(db)
    notice(f"Saved {db}: {trained}.")
    if previous:
        notice(f"The previous chain is kept as {previous}.")


@chain.command()
@dbs("The chain. Repeat it to mix several.")
@options.weights
@options.count
@options.seed
@click.option("--start", metavar="TEXT", help="Begin with this.")
@click.option("--words", metavar="N|MIN-MAX", help="The length in words.")
@click.option("--items", metavar="N|MIN-MAX", help="The length in items: characters, or words and marks.")
@click.option("--max-chars", type=int, metavar="N", help="The greatest length in characters.")
@wish("avoid")
@wish("avoid_file")
@wish("avoid_letters")
@wish("allow")
@wish("max_copy")
@smoothing("Take unseen steps too, as this smoothing allows.  [default: none]")
def gen(
    dbs: tuple[Path, ...], weights: list[float] | None, count: int, k: Any, multiplier: float | None, **asked: Any
) -> None:
    """Write new sentences, one a line.

    \b
    Example:
      markos chain gen -n 5 --start "She was" --words 12
      markos chain gen --db austen.bin --db dickens.bin --weights 70,30
    """
    chains = [Chain.load(path) for path in dbs]
    mixed = chains[0] if len(chains) == 1 and weights is None else Chain.mix(chains, weights)
    if k is not None or multiplier is not None:
        mixed = mixed.smoothed(asked["smoothing"], k=k, multiplier=multiplier)
        asked["smoothing"] = mixed.smoothing
    try:
        for sentence in mixed.stream(count, **asked):
            sys.stdout.write(f"{sentence if isinstance(sentence, str) else mixed.show(sentence)}\n")
    finally:
        sys.stdout.flush()


@chain.command()
@click.argument("format", type=click.Choice(["arpa", "csv"]))
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option("--out", "-o", type=click.Path(path_type=Path), metavar="FOLDER", help="The same as FOLDER.")
@db
@smoothing()
@wish("allow")
def export(format: str, folder: Path | None, out: Path | None, db: Path, allow: Allow, **how: Any) -> None:
    """Write ARPA to standard output, or CSV tables to a folder.

    The folder is by default beside the chain, and --db takes it in place of the chain.

    \b
    Example:
      markos chain export arpa > novel.arpa
      markos chain export csv tables && markos chain gen --db tables
    """
    folder = folder or out
    if format == "arpa" and folder:
        raise click.UsageError("ARPA goes to standard output. Redirect it: markos chain export arpa > FILE")
    exported = load(db, **how)
    if format == "arpa":
        sys.stdout.writelines(exported.arpa(allow=allow))
        sys.stdout.flush()
        return
    folder = folder or db.resolve().with_name(f"{db.resolve().stem}-csv")
    exported.export_csv(folder)
    notice(f"Wrote words.csv, counts.csv, source.csv and chain.json in {folder}. Give that folder to --db to use it.")
    notice("Like the chain itself, the tables hold the whole text, with nothing withheld.")


for command in (chain_reports.next_item, chain_reports.score, chain_reports.top, chain_reports.compare):
    chain.add_command(command)
