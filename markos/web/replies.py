"""Reading a request's body, and answering with a refusal or with the library's notices."""

import contextlib
import logging
import re
import threading
from collections.abc import Iterator
from typing import TypeVar

import msgspec
from flask import abort, request
from werkzeug.exceptions import HTTPException

from markos.errors import BadInput, BadRequest, MarkosError
from markos.generate.wishes import FLAGS, flag_of
from markos.web.views import View

_MAX_JSON_BYTES = 64_000
_AT_FIELD = re.compile(r" - at `\$(?:\.order)?(?:\.wishes)?\.(\w+)")
_FLAGS = {"count": "-n", "seed": "--seed"} | {name: flag_of(name) for name in FLAGS}
_Body = TypeVar("_Body")


def body_bytes(limit: int, too_large: str) -> bytes:
    if request.content_length is None and "Transfer-Encoding" in request.headers:
        abort(411, "The request doesn't say how long it is. Send a Content-Length.")
    if (request.content_length or 0) > limit:
        abort(413, too_large)
    return request.get_data()


def body(kind: type[_Body], limit: int = _MAX_JSON_BYTES) -> _Body:
    """A refusal names a flag, as the library's do, and the page puts its own field in that place."""
    try:
        return msgspec.json.decode(body_bytes(limit, "The request is too long. Give fewer words."), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if (field := _AT_FIELD.search(str(error))) and field[1] in _FLAGS:
            raise BadRequest(f"{_FLAGS[field[1]]} can't take that value. Change it, or clear it.") from None
        raise BadRequest(f"The request can't be used: {error}") from None


def refusal(error: MarkosError) -> tuple[View, int]:
    choices = {"columns": [*error.columns], "speakers": [*error.speakers]} if isinstance(error, BadInput) else {}
    return {"error": str(error), **choices}, 400 if isinstance(error, BadRequest) else 422


def http_refusal(error: HTTPException) -> tuple[View, int]:
    return {"error": error.description}, error.code or 500


class _NoticeTaker(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self.by_thread: dict[int, list[str]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        taken = self.by_thread.get(threading.get_ident())
        if taken is not None and record.levelno >= logging.WARNING and record.getMessage() not in taken:
            taken.append(record.getMessage())
        return taken is None


_TAKER = _NoticeTaker()


@contextlib.contextmanager
def notices() -> Iterator[list[str]]:
    """Gather what the library tells this thread's caller, which would otherwise go to the terminal."""
    logging.getLogger("markos").addFilter(_TAKER)
    try:
        yield _TAKER.by_thread.setdefault(threading.get_ident(), [])
    finally:
        del _TAKER.by_thread[threading.get_ident()]
