"""A bot's record of what it has said: a UTF-8 file with a sentence on each line."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from markos.errors import BadInput
from markos.files import StrPath, locked, writing
from markos.text.words import bare, fold


class History:
    def __init__(self, file: TextIO, said: str) -> None:
        self._file = file
        self._said = set(map(_gist, said.splitlines()))
        self._opening = "\n" if said and not said.endswith("\n") else ""

    def lacks(self, sentence: str) -> bool:
        return _gist(sentence) not in self._said

    def add(self, sentence: str) -> None:
        with writing(Path(self._file.name)):
            self._file.write(f"{self._opening}{sentence}\n")
            self._file.flush()
        self._opening = ""


def _gist(sentence: str) -> str:
    """A sentence is the same one after an editor changes its quotes or spacing."""
    return bare(fold(sentence))


@contextlib.contextmanager
def open_history(name: StrPath) -> Iterator[History]:
    """Only one bot has the file at a time, so two that share it never say the same thing."""
    path = Path(name)
    with locked(path), contextlib.ExitStack() as stack:
        with writing(path):
            file = stack.enter_context(path.open("a+", encoding="utf-8"))
            file.seek(0)
        try:
            said = file.read()
        except UnicodeDecodeError:
            raise BadInput(
                f"The history {path} is not UTF-8 text, so markos can't add to it. Save it as UTF-8."
            ) from None
        if said.startswith('{"format":"markos'):
            raise BadInput(f"{path} is a model, not a history. Give --history another file.")
        yield History(file, said)
