"""Who may read the user's text on disk, and that forgetting it leaves none."""

import os
import shutil
from pathlib import Path

import pytest

import markos
from markos.store.contents import Saved

KINDS = pytest.mark.parametrize("kind", [[], ["chain"]], ids=["tree", "chain"])


def modes(folder):
    return {str(path.relative_to(folder)): path.stat().st_mode & 0o777 for path in folder.rglob("*")}


def holding(word, folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".conllu")
    return [path.name for path in files if word.encode() in path.read_bytes()]


@KINDS
def test_every_new_file_and_folder_is_private(run, tmp_path, kind):
    for text in ("sea.conllu", "farm.conllu"):
        run(*kind, "train", text, "--db", "new/deep/model")
    if kind:
        run("chain", "export", "csv", "new/tables", "--db", "new/deep/model")
    else:
        run("gen", "--db", "new/deep/model", "--history", "new/bot/said.txt")
    found = modes(tmp_path / "new")
    assert {"deep/model.previous", "deep/model.lock", "tables/words.csv" if kind else "bot/said.txt"} <= found.keys()
    assert set(found.values()) | {(tmp_path / "new").stat().st_mode & 0o777} == {0o600, 0o700}


@KINDS
def test_a_replaced_model_keeps_its_mode_and_the_files_beside_it_follow(run, db, kind):
    run(*kind, "train", "sea.conllu", "--db", db)
    db.chmod(0o644)
    run(*kind, "train", "farm.conllu", "--db", db)
    assert set(modes(db.parent).values()) == {0o644}
    db.chmod(0o600)
    run(*kind, "gen", "--db", db)
    assert set(modes(db.parent).values()) == {0o600}


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root may give a file any group")
def test_a_replaced_model_keeps_its_owner_and_group(run, db):
    run("train", "sea.conllu")
    os.chown(db, 1234, 5678)
    run("train", "farm.conllu")
    files = [Path(f"{db}{suffix}").stat() for suffix in ("", ".previous", ".index")]
    assert {(each.st_uid, each.st_gid) for each in files} == {(1234, 5678)}


@pytest.mark.parametrize(("trained", "forgotten"), [("db/db.json", "link.json"), ("link.json", "db/db.json")])
def test_forgetting_by_another_name_leaves_nothing(run, db, tmp_path, trained, forgotten):
    (tmp_path / "link.json").symlink_to(db)
    run("train", "sea.conllu", "farm.conllu", "--db", trained)
    run("train", "--add", "more.conllu", "--db", trained)
    assert len(holding("plough", db.parent)) == 3
    run("forget", "farm.conllu", "--db", forgotten)
    assert not holding("plough", tmp_path)
    assert (tmp_path / "link.json").is_symlink()


def test_forgetting_reaches_what_lies_beside_the_link(run, db, tmp_path):
    run("train", "sea.conllu", "farm.conllu")
    (tmp_path / "link.json").symlink_to(db)
    shutil.copy(db, "link.json.previous")
    shutil.copy(f"{db}.index", "link.json.index")
    run("forget", "farm.conllu", "--db", "link.json")
    assert not holding("plough", tmp_path)


@pytest.mark.parametrize("has_model", [False, True])
def test_forgetting_after_an_interrupted_training_deletes_its_checkpoint(run, db, has_model):
    db.parent.mkdir()
    if has_model:
        run("train", "sea.conllu")
    for leftover in ("checkpoint", "1234.partial"):
        Path(f"{db}.{leftover}").write_text("plough")
    assert "unfinished training" in run("forget", "farm.conllu").stderr
    assert not holding("plough", db.parent)


def test_forgetting_reaches_the_previous_model_when_the_model_was_deleted(run, db):
    run("train", "farm.conllu")
    run("train", "sea.conllu")
    db.unlink()
    run("forget", "farm")
    assert not holding("plough", db.parent)


def test_forgetting_with_no_model_makes_no_files(run, db):
    assert "There is no model" in run("forget", "farm.conllu", status=1).stderr
    assert not db.parent.exists()


def test_a_reader_that_was_slow_does_not_bring_a_forgotten_text_back(run, db):
    run("train", "sea.conllu", "farm.conllu")
    slow = Saved(db)
    run("forget", "farm.conllu")
    assert "plough" in slow.tables.corpus.vocabulary()
    assert not holding("plough", db.parent)


def test_pushing_out_the_previous_model_takes_its_index_too(run, db):
    run("train", "farm.conllu")
    run("train", "sea.conllu")
    markos.load(f"{db}.previous")
    run("train", "more.conllu")
    assert not holding("plough", db.parent)
