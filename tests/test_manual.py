"""The manual's examples."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from manual import ROOT, blocks

import markos


@pytest.fixture
def trained_folder(sample_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    shutil.copytree(sample_db.parent, "db")


def run(examples):
    names = {}
    for language, code in examples:
        if language == "python":
            exec(code, names)
        else:
            subprocess.run(["sh", "-ec", code], check=True, stdout=subprocess.DEVNULL)
    return names


def test_the_recipes_run(trained_folder):
    training, *recipes = blocks("docs/recipes.md", "sh", "python")
    assert training == ("sh", "markos train sample.txt\n")  # which made `sample_db`
    run(recipes)
    assert len(Path("posted.txt").read_text("utf-8").splitlines()) == 2


def test_the_poems_are_written(trained_folder):
    assert len(run(blocks("docs/poems.md", "sh", "python"))["poem"].stanzas) == 3


def test_the_books_are_written(trained_folder):
    assert len(run(blocks("docs/books.md", "sh", "python"))["book"].chapters) == 2


def test_the_readmes_python_runs(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "sample.txt", tmp_path)
    ((_, code),) = blocks("README.md", "python")
    exec(code, {})
    assert markos.load("db/db.json").trees == sample.trees


def test_the_worked_example_is_true(sample_db, monkeypatch):
    monkeypatch.chdir(sample_db.parents[1])
    page = str(ROOT / "docs" / "how-it-works.md")
    failed, tried = doctest.testfile(page, module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert tried > 5
    assert not failed


def test_the_example_model_opens(tmp_path):
    ((_, content),) = blocks("docs/model-format.md", "json")
    (tmp_path / "db.json").write_text(content, "utf-8")
    assert markos.load(tmp_path / "db.json").sentence(max_copy="off") == "Smoke rose."


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{path.name}" for path in sorted((ROOT / "docs").glob("*.md")))])
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", (ROOT / page).read_text("utf-8"))
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []
