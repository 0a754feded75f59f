import subprocess
import sys
from pathlib import Path

import pytest
import trees
from hypothesis import HealthCheck, settings

import markos

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def harbour():
    """A model of trees built by hand."""
    return trees.model(trees.prose(300), "harbour.txt")


@pytest.fixture(scope="session")
def sample_db(tmp_path_factory):
    """sample.txt, through the real parser, by the README's command."""
    folder = tmp_path_factory.mktemp("sample")
    with (ROOT / "sample.txt").open("rb") as text:
        subprocess.run([sys.executable, ROOT / "train.py"], stdin=text, cwd=folder, check=True)
    return folder / "db" / "db.json"


@pytest.fixture(scope="session")
def sample(sample_db):
    return markos.load(sample_db)


@pytest.fixture
def brief_picking(monkeypatch):
    """For tests of other things: sentences are still picked, but from few, which is ten times quicker."""
    for name, value in {"_DRAWN": 3, "_JUDGED": 1, "_FEWEST_JUDGED": 1, "_ALONE": 2}.items():
        monkeypatch.setattr(f"markos.generate.picking.{name}", value)


@pytest.fixture
def cli(tmp_path):
    """Runs `markos` as a real process in an empty folder."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", "markos", *map(str, arguments)]
        options = options if "stdin" in options else {"input": "", **options}
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
