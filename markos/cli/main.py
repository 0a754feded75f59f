"""The `markos` command: finds a subcommand, runs it, and turns a failure into one message."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from markos.cli.options import notice
from markos.errors import BadRequest, MarkosError, OutOfMemory, needing_packages

# A command's module is imported only when it runs, to keep start-up short.
_MODULES = {
    "train": "learning",
    "read": "cleaning",
    "parse": "learning",
    "forget": "learning",
    "gen": "writing",
    "poem": "writing",
    "vary": "writing",
    "book": "book",
    "rate": "rate",
    "info": "inspecting",
    "export": "inspecting",
    "serve": "serve",
    "chain": "chain",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        if cmd_name == "chain":  # it multiplies no matrices, so NumPy needn't start threads for that
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        command: click.Command = getattr(importlib.import_module(f"markos.cli.{_MODULES[cmd_name]}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="markos")
def markos() -> None:
    """Learn the syntax of a text, and write new sentences in its voice.

    \b
    Example:
      markos train novel.txt
      markos gen -n 5
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    atexit.register(gc.freeze)  # or Python spends its last moments sifting objects that are about to vanish
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # CoNLL-U and ARPA forbid the CRLF of Windows
    try:
        with needing_packages():
            markos.main(arguments, prog_name="markos")
    except MarkosError as error:
        _fail(str(error), 2 if isinstance(error, BadRequest) else 1)
    except MemoryError:
        _fail(str(OutOfMemory()), 1)
    except ImportError as error:
        if "failed to map segment" not in str(error):  # which is how loading a library runs out of memory
            raise
        _fail(str(OutOfMemory()), 1)
    except OSError as error:
        # Unflushed output would fail again, noisily, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(f"{error.filename or 'Output'}: {error.strerror}. Check the path and the disk.", 1)


def _fail(message: str, status: int) -> NoReturn:
    notice("markos: " + "".join(each if each.isprintable() or each == "\n" else "?" for each in message))
    sys.exit(status)
