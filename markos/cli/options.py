"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from markos.text.text import Text

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def options(*decorators: Decorator) -> Decorator:
    """One decorator that applies several, listed in the order that `--help` shows them."""

    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def notice(message: str) -> None:
    click.echo(message, err=True)


def read_texts(given: dict[str, Any]) -> list[Text]:
    """Take the `reading` options out of `given`, and read."""
    from markos.text.reading import read  # slow to import, and only some commands need it

    how = {name: given.pop(name) for name in ("lines", "column", "encoding", "speaker", "prose")}
    return read(*given.pop("paths"), **how)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def _weights(value: str) -> list[float]:
    try:
        return [float(weight) for weight in value.split(",")]
    except ValueError:
        raise ValueError("give one number for each --db, as in 70,30") from None


reading = options(
    click.argument("paths", metavar="[PATH...]", nargs=-1),
    click.option("--lines", is_flag=True, help="Take each line as one sentence: for chat, verse and lists."),
    click.option("--column", metavar="NAME", help="The column or key that holds the text, in a table."),
    click.option("--encoding", metavar="NAME", help="The files' encoding.  [default: detected]"),
    click.option(
        "--speaker", metavar="NAME", multiple=True, help="Only this person's words, in a chat or a script. Repeatable."
    ),
    click.option(
        "--prose", is_flag=True, help="Read plain text as running prose: never as a chat, a script or a list."
    ),
)
count = click.option("-n", "count", type=click.IntRange(min=1), default=1, metavar="N", help="How many to write.")
seed = click.option("--seed", type=int, metavar="N", help="Repeat a run exactly.")
weights = click.option("--weights", type=_weights, metavar="70,30", help="Each --db's share.  [default: equal]")
