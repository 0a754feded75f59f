"""Workers, checkpoints and clusters, with real processes."""

import contextlib
import errno
import json
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import loky
import psutil
import pytest

from markos.errors import BadModel, ParserUnavailable
from markos.syntax import cluster, processes
from markos.syntax.parsing import parse
from markos.syntax.tree import Tree
from markos.text.text import Text


def story(seed: int) -> Text:
    """A short text. Each text is at least one batch."""
    choose = random.Random(seed).choice
    nouns, verbs = ["miller", "heron", "judge", "barge", "widow"], ["followed", "didn't see", "painted", "sold"]
    return Text(f"story {seed}", [f"The {choose(nouns)} {choose(verbs)} the {choose(nouns)}." for _ in range(12)])


TEXTS = [story(seed) for seed in range(24)]

# It has no __main__ guard, on purpose.
SCRIPT = """
import json, sys, time
from pathlib import Path
from markos.syntax.parsing import parse
from markos.text.text import Text

def stall(done, total):
    if done > total / 4:
        print("stalled", flush=True)
        time.sleep(600)

parse([Text(*each) for each in json.loads(sys.argv[1])], jobs=2, checkpoint=Path(sys.argv[2]), progress=stall)
"""


@pytest.fixture(scope="module")
def expected() -> list[list[Tree]]:
    return parse(TEXTS, jobs=1)


@pytest.fixture
def start() -> Iterator[Callable[..., subprocess.Popen[str]]]:
    """Start Python with these arguments, for the length of the test."""
    started: list[subprocess.Popen[str]] = []

    def python(*arguments: object) -> subprocess.Popen[str]:
        command = [sys.executable, *map(str, arguments)]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        return started[-1]

    yield python
    for process in started:
        with contextlib.suppress(psutil.NoSuchProcess):
            for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
                each.kill()
        process.communicate()


def workers_of(pid=None):
    """A process's children, but for the ones that Python and loky start to tidy up semaphores."""
    return [each for each in psutil.Process(pid).children() if "LokyProcess" in " ".join(each.cmdline())]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process: psutil.Process) -> bool:
    try:
        return bool(process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True


def words_done(texts: list[Text], checkpoint: Path) -> list[int]:
    done: list[int] = []
    parse(texts, jobs=1, checkpoint=checkpoint, progress=lambda words, _: done.append(words))
    return done


def test_workers_started_from_a_thread_give_the_same_trees(expected: list[list[Tree]]) -> None:
    with ThreadPoolExecutor() as threads:
        assert threads.submit(parse, TEXTS, jobs=2).result() == expected
    assert not workers_of()


def test_a_killed_parse_leaves_no_workers_and_resumes(
    tmp_path: Path, expected: list[list[Tree]], start: Callable[..., subprocess.Popen[str]]
) -> None:
    script, checkpoint = tmp_path / "script.py", tmp_path / "db" / "checkpoint"
    script.write_text(SCRIPT)
    parent = start(script, json.dumps(TEXTS), checkpoint)
    assert parent.stdout
    assert parent.stdout.readline() == "stalled\n"
    assert len(workers_of(parent.pid)) == 2
    children = psutil.Process(parent.pid).children()
    parent.kill()
    wait_until(lambda: all(map(has_ended, children)))

    assert [path.stat().st_mode & 0o777 for path in checkpoint.parent.iterdir()] == [0o600]
    shares: list[float] = []
    assert parse(TEXTS, jobs=1, checkpoint=checkpoint, progress=lambda done, all: shares.append(done / all)) == expected
    assert 0.25 < shares[0] < shares[-1] == 1


def test_a_checkpoint_serves_only_whole_records_of_the_same_text(tmp_path: Path) -> None:
    checkpoint = tmp_path / "checkpoint"
    none, first, both = words_done(TEXTS[:2], checkpoint)
    checkpoint.write_bytes(b"\xff[not json\n" + checkpoint.read_bytes()[:-40])
    assert words_done(TEXTS[:2], checkpoint) == [first, both]
    assert words_done(TEXTS[:2], checkpoint) == [both]
    assert words_done([TEXTS[0]._replace(lines=True)], checkpoint) == [none, first]


def test_a_checkpoint_that_cannot_be_written_is_one_message(tmp_path: Path) -> None:
    with pytest.raises(BadModel, match="Can't write"):
        words_done(TEXTS[:1], tmp_path)


def test_a_dead_worker_is_one_message():
    def kill_one(done, total):
        if done:
            for worker in workers_of()[:1]:
                worker.kill()

    with pytest.raises(ParserUnavailable, match="process died"):
        parse([story(seed) for seed in range(400)], jobs=2, progress=kill_one)
    assert not workers_of()


def test_a_host_without_semaphores_parses_in_one_process(expected, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    assert parse(TEXTS[:3], jobs=2) == expected[:3]


def test_a_short_text_gets_one_job() -> None:
    assert processes.default_jobs(0) == 1
    assert 1 <= processes.default_jobs(10**7) <= psutil.cpu_count()


@pytest.fixture
def dask(tmp_path, start):
    """A scheduler's address, and a function that starts a worker for it."""
    pytest.importorskip("distributed")
    card, local = tmp_path / "scheduler.json", ["--host", "127.0.0.1", "--no-dashboard"]
    start(
        "-m", "dask", "scheduler", *local, "--port", 0, "--dashboard-address", "127.0.0.1:0", "--scheduler-file", card
    )
    wait_until(lambda: card.exists() and card.read_text().endswith("}"))
    address = json.loads(card.read_text())["address"]
    options = [*local, "--nthreads", 1, "--local-directory", tmp_path]
    return address, lambda *more: start("-m", "dask", "worker", address, *options, *more)


@pytest.mark.parametrize("fate", ["--no-nanny", "--nanny"], ids=["paused", "restarted"])
def test_a_cluster_that_is_out_of_memory_says_so(dask, fate, monkeypatch):
    address, start_worker = dask
    start_worker(fate, "--memory-limit", "20MB" if fate == "--no-nanny" else "150MB")
    with pytest.importorskip("distributed").Client(address, set_as_default=False) as client:
        wait_until(client.nthreads)
    if fate == "--no-nanny":
        monkeypatch.setattr(cluster, "WORKER_SECONDS", 1)
    with pytest.raises(ParserUnavailable, match=r"run out of memory.*--memory-limit"):
        parse(TEXTS, scheduler=address)


def test_a_cluster_survives_the_loss_of_a_worker(dask, expected):
    distributed = pytest.importorskip("distributed")
    address, start_worker = dask
    doomed, _ = (start_worker("--no-nanny") for _ in range(2))
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)

    def kill_midway(done: int, total: int) -> None:
        if done > total / 4:
            doomed.kill()

    assert parse(TEXTS, scheduler=address, progress=kill_midway) == expected
    assert doomed.wait(timeout=10) == -9


def test_an_absent_cluster_is_one_message(monkeypatch: pytest.MonkeyPatch) -> None:
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ParserUnavailable, match="Check that its scheduler is running"):
            parse(TEXTS, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_missing_dask_names_the_extra(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ParserUnavailable, match=r"\.\[cluster\]"):
        parse(TEXTS, scheduler="unused")
