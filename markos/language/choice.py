"""The language for a code."""

from collections.abc import Sequence

from markos.language.english.language import English
from markos.language.language import Language
from markos.syntax.tree import Tree


def language_for(code: str, trees: Sequence[Tree] = ()) -> Language:
    """`trees` show how the text is tagged."""
    return English(trees) if code == "en" else Language(code)
