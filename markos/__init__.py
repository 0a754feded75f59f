"""A Markov chain over syntax: new, grammatical sentences from your own text."""

import importlib
from typing import TYPE_CHECKING

from markos.errors import (
    BadInput,
    BadModel,
    BadRequest,
    GaveUp,
    Impossible,
    MarkosError,
    OutOfMemory,
    ParserUnavailable,
    Shortfall,
)

if TYPE_CHECKING:
    from markos.chain.model import Chain
    from markos.critic.rating import Rating, rate
    from markos.generate.line import Line
    from markos.model import Model, load, mix, train
    from markos.prose.book import Book
    from markos.syntax.tree import Tree, Word
    from markos.text.reading import read
    from markos.verse.form import Form
    from markos.verse.poem import Poem

__all__ = [
    "BadInput",
    "BadModel",
    "BadRequest",
    "Book",
    "Chain",
    "Form",
    "GaveUp",
    "Impossible",
    "Line",
    "MarkosError",
    "Model",
    "OutOfMemory",
    "ParserUnavailable",
    "Poem",
    "Rating",
    "Shortfall",
    "Tree",
    "Word",
    "load",
    "mix",
    "rate",
    "read",
    "train",
]

# Each is imported on first use, so that a bot pays only for what it calls.
_HOMES = {"Book": "prose.book", "Chain": "chain.model", "Line": "generate.line", "read": "text.reading"}
_HOMES |= {"Form": "verse.form", "Poem": "verse.poem", "Tree": "syntax.tree", "Word": "syntax.tree"}
_HOMES |= {"Rating": "critic.rating", "rate": "critic.rating"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'markos' has no attribute {name!r}")
    return getattr(importlib.import_module(f"markos.{_HOMES.get(name, 'model')}"), name)


def __dir__() -> list[str]:
    return __all__
