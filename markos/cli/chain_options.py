"""Options that the `markos chain` commands share."""

from pathlib import Path

import click

from markos.chain.counting.smoothing import NAMES, K
from markos.chain.formats.storage import DEFAULT_PATH
from markos.chain.model import Chain
from markos.cli.options import Decorator, options
from markos.cli.wishing import wish

FILE = click.Path(path_type=Path)


def _k(value: str) -> K:
    try:
        return "auto" if value == "auto" else float(value)
    except ValueError:
        raise ValueError("give a number, or 'auto'") from None


def smoothing(purpose: str = "Use this in place of the chain's own.") -> Decorator:
    return options(
        click.option("--smoothing", type=click.Choice(NAMES), help=purpose),
        click.option("--k", "-k", type=_k, metavar="K|auto", help="What add-k adds to each count.  [default: 1]"),
        click.option("--multiplier", type=float, metavar="M", help="What add-k first multiplies counts by."),
    )


def load(db: Path, smoothing: str | None, k: K | None, multiplier: float | None) -> Chain:
    return Chain.load(db).smoothed(smoothing, k=k, multiplier=multiplier)


def dbs(purpose: str) -> Decorator:
    described = f"{purpose}  [default: {DEFAULT_PATH}]"
    return click.option("--db", "dbs", type=FILE, multiple=True, default=[DEFAULT_PATH], metavar="FILE", help=described)


db = click.option("--db", type=FILE, default=DEFAULT_PATH, metavar="FILE", help="The chain.", show_default=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
selection = options(
    click.option("-n", "count", type=click.IntRange(min=1), default=10, metavar="N", help="How many.  [default: 10]"),
    click.option("--length", type=int, metavar="N", help="Only n-grams of N items.  [default: every length]"),
    click.option("--words-file", metavar="FILE", help="Only n-grams that hold a word listed in this file."),
    click.option("--punctuation", is_flag=True, help="Count n-grams with punctuation marks too."),
    wish("allow"),
)
