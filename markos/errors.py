"""Every error that markos raises. A message names the cause, then the remedy."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any


class MarkosError(Exception):
    """The base of every markos error."""


class BadInput(MarkosError):
    """A text can't be read or learned from."""

    columns: Sequence[str] = ()  # those to choose from, when a table's text column is unclear or unknown
    speakers: Sequence[str] = ()  # those there are, from the one who speaks most, when a speaker is unknown


class BadModel(MarkosError):
    """A saved model can't be opened or written."""


class BadRequest(MarkosError, ValueError):
    """An argument makes no sense, whatever the model. The command line exits 2."""


class UnknownKeyword(BadRequest, TypeError):
    """A keyword argument is misspelled."""


class ParserUnavailable(MarkosError):
    """A parser can't be found, downloaded or run."""


class MissingPackage(ParserUnavailable, ModuleNotFoundError):
    """The job needs more than the light install has."""

    def __str__(self) -> str:
        return (
            f"This needs the full install, and the package {self.name} is missing. In markos's folder, run "
            "`pip install torch==2.13.0 --index-url https://download.pytorch.org/whl/cpu` and then `pip install .`, "
            "or do it on another machine and copy the model here."
        )


@contextlib.contextmanager
def needing_packages() -> Iterator[None]:
    """Turn a failure to find a package into one message."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package == "markos":  # a fault of ours, which installing more won't mend
            raise
        raise MissingPackage(name=package) from error


class OutOfMemory(MarkosError, MemoryError):
    """The machine has too little memory for the job."""

    def __str__(self) -> str:
        return "There isn't enough memory. Close other programs, use a shorter text, or ask for less at a time."


class Shortfall(MarkosError):
    """Fewer sentences were found than were asked for."""

    found: Sequence[Any] = ()  # those that were, when a call for several raises it


class Impossible(Shortfall):
    """The model has no sentence, or too few, that meet the request."""


class GaveUp(Shortfall):
    """Fitting sentences may exist, but the draws ran out before enough were found."""
