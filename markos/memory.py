"""Running out of memory, as an error like any other of markos's."""

import functools
from collections.abc import Callable, Generator
from types import FunctionType, GeneratorType
from typing import Any, TypeVar, cast

from markos.errors import OutOfMemory

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Class = TypeVar("_Class", bound=type)


def reports_memory(function: _Function) -> _Function:
    """Raise `OutOfMemory` for a `MemoryError`, in the function or in a generator that it returns."""

    @functools.wraps(function)
    def reporting(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = function(*arguments, **keywords)
        except MemoryError as error:
            raise OutOfMemory from error
        return _reporting(result) if isinstance(result, GeneratorType) else result

    return cast(_Function, reporting)


def _reporting(results: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    try:
        yield from results
    except MemoryError as error:
        raise OutOfMemory from error


def methods_report_memory(cls: _Class) -> _Class:
    """The same for every public method and property of a class."""
    for name, member in list(vars(cls).items()):
        if name.startswith("_"):
            continue
        if isinstance(member, FunctionType):
            setattr(cls, name, reports_memory(member))
        elif isinstance(member, classmethod):
            setattr(cls, name, classmethod(reports_memory(member.__func__)))
        elif isinstance(member, property) and member.fget:
            setattr(cls, name, member.getter(reports_memory(member.fget)))
    return cls
