"""rate."""

import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from markos.cli.options import notice
from markos.text.characters import tidy
from markos.text.limits import MAX_FILE_BYTES, too_large

_NAME = "Standard input"


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each sentence.")
def rate(as_json: bool) -> None:
    """Mark English sentences, one a line on standard input.

    Prints the chance that a reader finds each one sensible, the chance that they find it striking, and the sentence.

    \b
    Example:
      markos gen -n 20 | markos rate
      markos rate --json < drafts.txt
    """
    from markos.critic import rating

    if sys.stdin.isatty():
        notice("Type sentences, one a line. Ctrl-D ends.")
    for piece in _pieces(sys.stdin.buffer):
        for sentence in filter(None, tidy(piece).splitlines()):
            [(text, sense, striking)] = rating.rate([sentence])
            record = {"text": text, "sense": round(sense, 6), "striking": round(striking, 6)}
            click.echo(json.dumps(record, ensure_ascii=False) if as_json else f"{sense:.3f}\t{striking:.3f}\t{text}")


def _pieces(stream: BinaryIO) -> Iterator[str]:
    """Lines of UTF-8 as they arrive. Any other encoding is told from the whole of what is left."""
    while line := _within_limit(stream.readline(MAX_FILE_BYTES + 1)):
        try:
            yield line.decode()
        except UnicodeDecodeError:
            from markos.text.decoding import decode

            yield decode(_within_limit(line + stream.read(MAX_FILE_BYTES)), _NAME)


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise too_large(_NAME, MAX_FILE_BYTES)
    return data
