"""Checking a caller's arguments and gathering the results, for the tree model and the chain alike."""

import re
from collections.abc import Iterator, Mapping
from numbers import Integral
from typing import Any, TypeVar

from markos.errors import BadRequest, Shortfall, UnknownKeyword

Length = int | str | tuple[int, int] | range
_Written = TypeVar("_Written")


def check_keywords(given: Mapping[str, object], known: type) -> None:
    """`known` is the TypedDict of the keywords."""
    if unknown := given.keys() - known.__annotations__.keys():
        raise UnknownKeyword(f"There is no keyword {min(unknown)!r}. There are {', '.join(known.__annotations__)}.")


def check_whole(name: str, value: Any, least: int, most: int | None = None) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise BadRequest(f"{name} is a whole number, {least} or more; not {value!r}.")
    if most is not None and int(value) > most:
        raise BadRequest(f"{name} can be at most {most:,}; not {int(value):,}. Ask for fewer.")


def bounds_of(name: str, length: Length | None, limit: int | None = None) -> tuple[int, int] | None:
    """The least and the greatest length, from 12, "10-14", (10, 14) or range(10, 15)."""
    match length:
        case None:
            return None
        case str() if found := re.fullmatch(r"\s*(\d{1,18})\s*(?:[-–]\s*(\d{1,18})\s*)?", length):
            least, most = int(found[1]), int(found[2] or found[1])
        case range(step=1):
            least, most = length.start, length.stop - 1
        case (least, most):
            pass
        case _ if isinstance(length, Integral):
            least = most = int(length)
        case _:
            raise BadRequest(f"{name} is a number, or a range such as 8-12; not {length!r}.")
    check_whole(name, least, 1, limit)
    check_whole(f"The top of {name}", most, least, limit)
    return least, most


def collected(written: Iterator[_Written]) -> list[_Written]:
    """All that is written. If it falls short, the error has what was `found`."""
    found: list[_Written] = []
    try:
        found.extend(written)
    except Shortfall as error:
        error.found = found
        raise
    return found
