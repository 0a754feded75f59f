"""Training in the background, one text at a time."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from markos.errors import MarkosError
from markos.model import Model, train
from markos.text.text import Text


class Busy(MarkosError):
    """Another text is being learned."""


class _Cancelled(Exception):
    pass


class Progress(NamedTuple):
    state: str = "idle"  # or running, done, failed, cancelled
    done: int = 0  # in words
    total: int = 0
    error: str | None = None


class Trainer:
    def __init__(self, deliver: Callable[[Model], None]) -> None:
        self.progress = Progress()
        self._deliver = deliver
        self._starting = threading.Lock()
        self._cancelled = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, text: Text) -> None:
        with self._starting:
            if self.progress.state == "running":
                raise Busy("Another text is being learned. Wait for it, or cancel it.")
            self._cancelled.clear()
            self.progress = Progress("running")
            self._thread = threading.Thread(target=self._run, args=[text], daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        """Stop once the parser finishes its current batch."""
        self._cancelled.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self, text: Text) -> None:
        outcome = Progress("failed", error="Training failed. The terminal that runs markos has the details.")
        try:
            self._deliver(train(text, progress=self._report))
            outcome = self.progress._replace(state="done")
        except _Cancelled:
            outcome = Progress("cancelled")
        except MarkosError as error:
            outcome = Progress("failed", error=str(error))
        finally:
            self.progress = outcome

    def _report(self, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise _Cancelled
        self.progress = Progress("running", done, total)
