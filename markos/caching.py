"""Keeping what is costly to build, for all of a program's threads."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar, cast

_Build = TypeVar("_Build", bound=Callable[..., Any])


def latest(count: int, build: _Build) -> _Build:
    """Like `lru_cache`, but threads that want the same thing at once wait for one of them to build it."""

    @lru_cache(count)
    def slot(*arguments: Hashable) -> "tuple[Lock, list[Any]]":
        return Lock(), []

    def cached(*arguments: Hashable) -> Any:
        lock, built = slot(*arguments)
        with lock:
            if not built:
                built.append(build(*arguments))
        return built[0]

    return cast(_Build, cached)
