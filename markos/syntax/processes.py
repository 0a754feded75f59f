"""Parsing on this machine's cores.

`multiprocessing` won't do: forking is unsafe in a threaded server, and spawning runs the caller's script again.
"""

import contextlib
import json
import math
import os
import queue
import subprocess
import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from markos.errors import ParserUnavailable
from markos.syntax.batches import Batch
from markos.syntax.choice import Choice
from markos.syntax.worker import parse_batch

_WORDS_TO_REPAY_A_JOB = 4_000
_MEMORY_FOR_A_JOB = 1 << 30


def default_jobs(words: int) -> int:
    """As many as the cores and the memory allow, where each has enough to do."""
    limits = [words // _WORDS_TO_REPAY_A_JOB, os.cpu_count() or 1]
    with contextlib.suppress(AttributeError):
        limits.append(len(os.sched_getaffinity(0)))
    with contextlib.suppress(AttributeError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // _MEMORY_FOR_A_JOB)
    # A container's limits. Each file says "max" where there is none.
    with contextlib.suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        limits.append(math.ceil(int(quota) / int(period)))
    with contextlib.suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) // _MEMORY_FOR_A_JOB)
    return max(1, min(limits))


def parse_locally(choice: Choice, batches: dict[str, Batch], jobs: int) -> Generator[tuple[str, str], None, None]:
    """Each batch's key and CoNLL-U, as they finish."""
    jobs = min(jobs, len(batches))
    if jobs == 1:
        yield from ((key, parse_batch(choice, batch)) for key, batch in batches.items())
        return
    if choice.package:
        from markos.syntax.loading import load

        load(choice)  # so that any download happens once
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()

    def parse_when_free(key: str) -> tuple[str, str]:
        worker = idle.get()
        try:
            return key, worker.parse(choice, batches[key])
        finally:
            idle.put(worker)

    with contextlib.ExitStack() as cleanup:
        threads = ThreadPoolExecutor(jobs)
        cleanup.callback(threads.shutdown, cancel_futures=True)
        for _ in range(jobs):
            idle.put(cleanup.enter_context(contextlib.closing(_Worker())))
        for finished in as_completed([threads.submit(parse_when_free, key) for key in batches]):
            yield finished.result()


class _Worker:
    def __init__(self) -> None:
        settings = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "OMP_NUM_THREADS": "1"}
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "markos.syntax.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | settings,
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
        except OSError as error:
            raise ParserUnavailable(f"Can't start a parsing process ({error.strerror}). Use --jobs 1.") from error
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def parse(self, choice: Choice, batch: Batch) -> str:
        try:
            self._requests.write(json.dumps([choice, batch]).encode() + b"\n")
            self._requests.flush()
            reply: dict[str, str] = json.loads(self._replies.readline())
        except (OSError, ValueError) as error:
            raise ParserUnavailable(
                "A parsing process died, perhaps for want of memory. Run the command again, with --jobs 1."
            ) from error
        if "error" in reply:
            raise ParserUnavailable(reply["error"])
        return reply["conllu"]

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()
