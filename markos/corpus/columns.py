"""Positions in a corpus, and the columns that they index. Nothing here needs NumPy."""

from collections.abc import Iterable, Iterator
from typing import Any, NewType, Protocol, TypeVar, cast

# Four ways to count along a corpus.
Token = NewType("Token", int)  # syntactic words and marks: *don't* is two. Every sentence opens with an empty one
Point = NewType("Point", int)  # the two edges of each token, between which lie the spaces
WordPlace = NewType("WordPlace", int)  # words as a person counts them: *don't* is one
Byte = NewType("Byte", int)  # of UTF-8

_At = TypeVar("_At", contravariant=True)
_Value = TypeVar("_Value", covariant=True)


class Column(Protocol[_At, _Value]):
    """A NumPy array, or a memoryview of one. `Column[Point, Byte]` has a byte offset for each point."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[_Value]: ...

    def __getitem__(self, at: _At, /) -> _Value: ...


def start_of(token: Token) -> Point:
    return Point(2 * token)


def token_at(point: Point) -> Token:
    return Token(point // 2)


def token_after(point: Point) -> Token:
    return Token((point + 1) // 2)


def view(column: Column[_At, _Value]) -> Column[_At, _Value]:
    """The same column, giving plain Python numbers, which is several times quicker one at a time."""
    return cast(Any, memoryview(cast(Any, column)))  # type: ignore[no-any-return]


def as_bytes(column: Column[Any, int], start: int = 0, stop: int | None = None) -> bytes:
    return bytes(memoryview(cast(Any, column))[start:stop])


def lines_column(lines: Iterable[str]) -> Column[Byte, int]:
    return memoryview("".join(f"{line}\n" for line in lines).encode())


def lines_of(column: Column[Byte, int]) -> list[str]:
    return as_bytes(column).decode().split("\n")[:-1]
