"""read."""

import sys
from typing import Any

import click

from markos.cli import options


@click.command()
@options.reading
def read(**given: Any) -> None:
    """Print the text that `train` would learn, a paragraph to a line, without parsing it.

    \b
    Example:
      markos read twitter-archive.zip | head
      markos read chat.txt --speaker Ada > ada.txt
    """
    for text in options.read_texts(given):
        if not text.report.is_news:  # or it has been said already
            options.notice(f"Read {text.name}: {text.report}")
        ending = "\n" if text.lines else "\n\n"  # so that the output is read again as the same paragraphs
        sys.stdout.writelines(paragraph + ending for paragraph in text.paragraphs)
    sys.stdout.flush()
