"""Work on this machine's cores.

The pool is loky's. `multiprocessing`'s either forks, which is unsafe in a threaded server, or runs the caller's
script again.
"""

import contextlib
import importlib.util
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from markos.errors import ParserUnavailable

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")

_MEMORY_FOR_A_JOB = 1 << 30
_WATCH_SECONDS = 0.2
# loky starts a process, with our warning options, that tidies up if we are killed. It needn't say so.
_QUIET_TRACKER = "ignore:resource_tracker"
# A file of the user's named random.py must not be imported in place of Python's.
_ENVIRONMENT = {"PYTHONSAFEPATH": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def default_jobs(worthwhile: int) -> int:
    """As many as the cores and the memory allow, of those that would have enough to do."""
    if worthwhile <= 1 or not importlib.util.find_spec("loky"):  # the light install has no pool
        return 1
    import loky
    import psutil

    memory = psutil.virtual_memory().total
    with contextlib.suppress(OSError, ValueError):  # a container's limit, which is "max" where there is none
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return max(1, int(min(worthwhile, loky.cpu_count(), memory // _MEMORY_FOR_A_JOB)))


def in_processes(
    function: Callable[..., _Result], work: Mapping[_Key, tuple[Any, ...]], jobs: int
) -> Generator[tuple[_Key, _Result], None, None]:
    """Call `function` with each set of arguments in `work`, and give each key and result as they finish."""
    jobs = min(jobs, len(work))
    pool = _pool(jobs) if jobs > 1 else None
    if pool is None:
        yield from ((key, function(*arguments)) for key, arguments in work.items())
        return
    import loky

    try:
        keys = {pool.submit(function, *arguments): key for key, arguments in work.items()}
        for finished in loky.as_completed(keys):
            yield keys.pop(finished), finished.result()
    except (loky.BrokenProcessPool, OSError) as error:
        raise ParserUnavailable(
            "A training process died, perhaps for want of memory. Run the command again, with --jobs 1."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _pool(jobs: int) -> Any:
    """None where there can be no pool: in a daemonic process, or on a host without semaphores, as AWS Lambda is."""
    import multiprocessing

    import loky

    if multiprocessing.current_process().daemon:
        return None
    sys.warnoptions.append(_QUIET_TRACKER)
    try:
        return loky.ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(),), env=_ENVIRONMENT)
    except (OSError, NotImplementedError):
        return None
    finally:
        sys.warnoptions.remove(_QUIET_TRACKER)


def _serve(parent: int) -> None:
    """Make this worker last as long as its parent, which is the one to handle Ctrl-C."""
    import psutil

    def watch() -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
