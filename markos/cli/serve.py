"""serve."""

import contextlib
import time
from pathlib import Path

import click

from markos.cli.models import one_db
from markos.cli.options import notice
from markos.model import DEFAULT_PATH

_DEFAULT_PORT = 8642


@click.command()
@one_db
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_DEFAULT_PORT,
    metavar="N",
    help=f"The port on 127.0.0.1; 0 takes any that is free.  [default: {_DEFAULT_PORT}]",
)
def serve(db: Path, port: int) -> None:
    """Open a playground in which to train, write and revise.

    \b
    Example:
      markos serve --db austen.json
    """
    # Imported here, so that `markos --help` doesn't wait for Flask.
    from markos.web.app import Playground, data_folder
    from markos.web.server import serving

    starts_empty = db == Path(DEFAULT_PATH) and not db.exists()
    playground = Playground(data_folder(), None if starts_empty else db)
    with contextlib.suppress(KeyboardInterrupt), serving(playground, port) as address:
        notice(f"The playground is at {address} (press Ctrl-C to stop).")
        while True:
            time.sleep(60)
