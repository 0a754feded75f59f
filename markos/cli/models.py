"""The --db options of the tree model's commands."""

from collections.abc import Sequence
from pathlib import Path

import click

from markos.cli import options
from markos.generate.shares import checked_weights
from markos.model import DEFAULT_PATH, Model, load, mix

one_db = click.option(
    "--db", type=Path, default=DEFAULT_PATH, metavar="FILE", show_default=True, help="The model's file."
)
mixed_dbs = options.options(
    click.option(
        "--db", "dbs", multiple=True, metavar="FILE", help=f"The model. Repeat it to mix.  [default: {DEFAULT_PATH}]"
    ),
    options.weights,
)


def mixed(dbs: Sequence[str], weights: Sequence[float] | None) -> Model:
    paths = dbs or [DEFAULT_PATH]
    checked_weights(weights, len(paths), "--db")
    return mix([load(path) for path in paths], weights)
