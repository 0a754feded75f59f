"""A bot's record of what it has said: a UTF-8 file with a sentence on each line."""

import codecs
import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from markos.errors import BadInput
from markos.files import StrPath, locked, privately, writing
from markos.text.words import bare, fold


class History:
    """Any number of these may share a file, across threads and processes. It is locked only while one uses it."""

    def __init__(self, path: StrPath) -> None:
        self.sentences: list[str] = []  # oldest first, as of the last `add`
        self._path = Path(path).absolute()
        self._said: set[str] = set()
        self._inode = self._bytes_read = 0
        self._ends_a_line = True
        with self._opened() as file:
            self._catch_up(file)

    def lacks(self, sentence: str) -> bool:
        return _comparable(sentence) not in self._said

    def add(self, sentence: str) -> bool:
        """Record a sentence, unless it is there. If this is false, another bot has just said it."""
        with self._opened() as file:
            self._catch_up(file)
            if not self.lacks(sentence):
                return False
            _append_whole(file, b"\n" * (not self._ends_a_line) + f"{sentence}\n".encode())
            self._catch_up(file)
        return True

    @contextlib.contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        with locked(self._path), writing(self._path), open(self._path, "a+b", buffering=0, opener=privately) as file:
            yield file

    def _catch_up(self, file: BinaryIO) -> None:
        """Read what was written since the last look, or all of a file that was replaced or shortened."""
        status = os.fstat(file.fileno())
        if status.st_ino != self._inode or status.st_size < self._bytes_read:
            self.sentences, self._inode, self._bytes_read, self._ends_a_line = [], status.st_ino, 0, True
        file.seek(self._bytes_read)
        decoder = codecs.getincrementaldecoder("utf-8-sig")()
        try:
            text = decoder.decode(file.read())
        except UnicodeDecodeError:
            raise BadInput(
                f"The history {self._path} is not UTF-8 text, so markos can't add to it. Save it as UTF-8."
            ) from None
        if text.startswith('{"format":"markos'):
            raise BadInput(f"{self._path} is a model, not a history. Give --history another file.")
        half_a_character, _ = decoder.getstate()  # left by a write that was cut short
        self._bytes_read = file.tell() - len(half_a_character)
        if half_a_character:
            file.truncate(self._bytes_read)
        if text:
            self._ends_a_line = text.endswith("\n")
            sentences = list(filter(None, map(str.strip, text.splitlines())))
            self.sentences += sentences
            self._said.update(map(_comparable, sentences))


def _append_whole(file: BinaryIO, line: bytes) -> None:
    """On a full disk, nothing is appended."""
    size = file.seek(0, os.SEEK_END)
    try:
        while line:
            line = line[file.write(line) :]
    except OSError:
        file.truncate(size)
        raise


def _comparable(sentence: str) -> str:
    """A sentence is the same one after an editor changes its quotes or spacing."""
    return bare(fold(sentence))
