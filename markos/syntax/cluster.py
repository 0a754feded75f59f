"""Parsing on a Dask cluster, whose scheduler hands a lost worker's batches to the others."""

import contextlib
import logging
import time
import warnings
from collections.abc import Generator, Iterator
from itertools import islice
from typing import Any

from markos.errors import ParserUnavailable
from markos.syntax.batches import Batch
from markos.syntax.choice import Choice
from markos.syntax.worker import parse_batch

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # how long a cluster may be without a worker at work
_LOSSES_FOR_A_WORKER = 2  # with no batch finished in between
_POLL_SECONDS = 0.1
_QUEUED_FOR_A_THREAD = 4


def parse_on_cluster(choice: Choice, batches: dict[str, Batch], address: str) -> Generator[tuple[str, str], None, None]:
    """Each batch's key and CoNLL-U, as they finish."""
    try:
        import distributed
    except ImportError:
        raise ParserUnavailable('--scheduler needs Dask. In markos\'s folder, run: pip install ".[cluster]"') from None
    waiting = iter(batches.items())
    running: dict[Any, str] = {}
    with _connection(distributed, address) as client:
        health = _Health()
        while True:
            workers = client.scheduler_info(n_workers=-1)["workers"]
            health.check(workers)
            room = _QUEUED_FOR_A_THREAD * max(1, sum(each["nthreads"] for each in workers.values())) - len(running)
            for key, batch in islice(waiting, max(0, room)):
                running[client.submit(parse_batch, choice, batch, pure=False)] = key
            if not running:
                return
            time.sleep(_POLL_SECONDS)
            for future in [future for future in running if future.done()]:
                # A result can be lost with its worker at this very moment. It then stays among the running.
                with contextlib.suppress(TimeoutError):
                    yield running[future], future.result(timeout=CONNECT_SECONDS)
                    del running[future]
                    health = _Health()


class _Health:
    """What has become of the workers since a batch last finished.

    Dask pauses a worker that is short of memory, and restarts one that has run out, for ever and without an error.
    """

    def __init__(self) -> None:
        self._last_at_work = time.monotonic()
        self._seen: set[str] = set()
        self._most = 0

    def check(self, workers: dict[str, Any]) -> None:
        statuses = {each["status"] for each in workers.values()}
        if "running" in statuses:
            self._last_at_work = time.monotonic()
        self._seen.update(workers)
        self._most = max(self._most, len(workers))
        stalled = time.monotonic() - self._last_at_work > WORKER_SECONDS
        if len(self._seen) - len(workers) > _LOSSES_FOR_A_WORKER * self._most or (stalled and "paused" in statuses):
            raise MemoryError
        if stalled:
            raise TimeoutError(f"it has had no worker for {WORKER_SECONDS} seconds")


@contextlib.contextmanager
def _connection(distributed: Any, address: str) -> Iterator[Any]:
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        try:
            yield client
        finally:
            client.close()
    except ParserUnavailable:
        raise
    except (MemoryError, distributed.KilledWorker) as error:
        raise ParserUnavailable(
            f"The workers of the Dask cluster at {address} keep pausing or dying, as they do when they run out of "
            "memory. Give each at least 1 GB with dask worker --memory-limit, or leave out --scheduler."
        ) from error
    except Exception as error:  # Dask passes on whatever the network or a worker raises
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise ParserUnavailable(
            f"Can't parse on the Dask cluster at {address} ({cause}). Check that its scheduler is running, "
            "with workers that have this version of markos, or leave out --scheduler."
        ) from error
    finally:
        logger.setLevel(level)
