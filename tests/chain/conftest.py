import subprocess
import sys
from pathlib import Path

import pytest

from markos.chain.model import Chain


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def harbour(data):
    return (data / "harbour.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def chain(harbour):
    return Chain.train(harbour, order=1)


@pytest.fixture
def markos(tmp_path, monkeypatch, capsys):
    """Runs `markos chain ...` in this process, in an empty folder."""
    from markos.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["chain", *map(str, arguments)])
        return subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def command():
    """The start of a command line that runs `markos chain` in a process of its own."""
    return [sys.executable, "-m", "markos", "chain"]
