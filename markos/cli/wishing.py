"""The flags that `Wishes` declares, as options of a command."""

import click

from markos.cli.options import Decorator, options
from markos.generate.wishes import FLAGS, Command, flag_of, keywords_of


def wish(keyword: str) -> Decorator:
    flag = FLAGS[keyword]
    if flag.kind.parse is None:
        return click.option(flag_of(keyword), is_flag=True, help=flag.help)
    described = flag.help + " Repeatable." * flag.repeats + f"  [default: {flag.default}]" * (flag.default is not None)
    return click.option(
        flag_of(keyword), type=flag.kind.parse, metavar=flag.kind.metavar, multiple=flag.repeats, help=described
    )


def wishes_of(command: Command) -> Decorator:
    return options(*map(wish, keywords_of(command)))
