"""Serving the playground on loopback."""

import contextlib
import errno
import os
import socket
import threading
from collections.abc import Iterator

from werkzeug.serving import WSGIRequestHandler, make_server

from markos.errors import MarkosError
from markos.web.app import Playground

_LOOPBACK = "127.0.0.1"
_SHUTDOWN_POLL_SECONDS = 0.05


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line for each click would bury the address."""


@contextlib.contextmanager
def serving(playground: Playground, port: int = 0) -> Iterator[str]:
    """Serve from a thread, and yield the page's address. Port 0 takes any that is free."""
    with _listen(port) as listener:
        server = make_server(
            _LOOPBACK, port, playground.app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
    thread = threading.Thread(target=server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True)
    thread.start()
    try:
        yield address
    finally:
        playground.trainer.cancel()
        server.shutdown()
        thread.join()
        playground.trainer.wait()


def _listen(port: int) -> socket.socket:
    """Left to bind a port itself, Werkzeug prints its own advice and exits."""
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"can't be opened ({os.strerror(error.errno or 0)})"
        raise MarkosError(f"Port {port} {cause}. Give another with --port, or --port 0 for any that is free.") from None
