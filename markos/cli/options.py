"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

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
)
count = click.option("-n", "count", type=click.IntRange(min=1), default=1, metavar="N", help="How many to write.")
seed = click.option("--seed", type=int, metavar="N", help="Repeat a run exactly.")
weights = click.option("--weights", type=_weights, metavar="70,30", help="Each --db's share.  [default: equal]")
