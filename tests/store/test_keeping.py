"""Saving loses no text and no edit unasked."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import markos


def names(path):
    return [source["name"] for source in json.loads(Path(path).read_bytes())["sources"]]


def frames(path):
    return json.loads(path.read_bytes())["frames"]["counts"]


def edit(path, changes):
    """A count of None deletes the frame."""
    saved = json.loads(path.read_bytes())
    for (placeholder, frame), count in changes.items():
        counts = saved["frames"]["counts"].setdefault(placeholder, {})
        if count is None:
            del counts[frame]
        else:
            counts[frame] = count
    path.write_text(json.dumps(saved, indent=1))


def test_replacing_names_the_dropped_texts_and_adding_keeps_their_only_copy(run, db):
    run("train", "sea.conllu")
    said = run("train", "farm.conllu").stderr
    assert "sea.conllu" in said
    assert "--add" in said
    run("train", "--add", "more.conllu")
    assert (names(db), names(f"{db}.previous")) == (["farm.conllu", "more.conllu"], ["sea.conllu"])
    assert "of sea.conllu, is gone" in run("train", "more.conllu").stderr


def test_training_a_chain_twice_on_one_text_keeps_the_previous_one(run, db):
    for text in ("farm.conllu", "sea.conllu", "sea.conllu"):
        run("chain", "train", text, "--db", db)
    assert "plough" in markos.Chain.load(f"{db}.previous").vocabulary


def test_a_damaged_chain_never_pushes_out_a_sound_one(run, db):
    for text in ("farm.conllu", "sea.conllu"):
        run("chain", "train", text, "--db", db)
    db.write_bytes(db.read_bytes()[:-9])
    run("chain", "train", "more.conllu", "--db", db)
    assert "plough" in markos.Chain.load(f"{db}.previous").vocabulary


def test_chains_saved_at_once_are_both_kept(db):
    chains = [markos.Chain.train(f"{word} rows home.", 1) for word in ("Ann", "Bo")]
    for attempt in range(10):
        path = db.with_name(str(attempt))
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda chain: chain.save(path), chains))  # noqa: B023
        saved = [markos.Chain.load(each).vocabulary for each in (path, f"{path}.previous")]
        assert sorted(saved) == sorted(chain.vocabulary for chain in chains)


def test_edited_frames_survive_adding_and_saving_again(run, db, tmp_path):
    run("train", "farm.conllu", "--db", "farm.json")
    run("train", "sea.conllu")
    edit(
        db,
        {("(the/DT)", "the"): 1000, ("(an/DT)", "an"): 0, ("(rope/NN)", "(the/DT) rope"): None},
    )
    edited = frames(db)
    markos.load(db).save(tmp_path / "copy.json")
    assert frames(tmp_path / "copy.json") == edited
    run("train", "--add", "farm.conllu")
    for placeholder, counts in frames(tmp_path / "farm.json").items():
        totals = edited.setdefault(placeholder, {})
        totals |= {frame: totals.get(frame, 0) + count for frame, count in counts.items()}
    assert frames(db) == edited


def test_forgetting_gives_the_model_of_the_other_texts(run, db, tmp_path):
    run("train", "sea.conllu", "more.conllu", "--db", "others.json")
    run("train", "sea.conllu", "farm.conllu", "more.conllu")
    run("forget", "farm")
    assert db.read_bytes() == (tmp_path / "others.json").read_bytes()


def test_edited_frames_survive_forgetting_unless_they_hold_the_forgotten_text(run, db, tmp_path):
    run("train", "sea.conllu", "--db", "sea.json")
    run("train", "sea.conllu", "farm.conllu")
    more = frames(db)["(the/DT)"]["the"] + 1000
    kept = {("(./.)", "."): 1, ("(rope/NN)", "(the/DT) rope"): None}
    forgotten = {("(plough/NN)", "(the/DT) plough"): 99, ("(rope/NN)", "(plough/NN) rope"): 1}
    edit(db, {("(the/DT)", "the"): more, **kept, **forgotten})
    run("forget", "farm")
    sea = tmp_path / "sea.json"
    edit(sea, {("(the/DT)", "the"): frames(sea)["(the/DT)"]["the"] + 1000, **kept})
    assert frames(db) == frames(sea)


@pytest.mark.parametrize("count", ["3", -1, 0.5, [1]])
def test_a_mistake_in_an_edit_is_refused_by_name_and_nothing_is_lost(run, db, count):
    run("train", "sea.conllu")
    edit(db, {("(the/DT)", "the"): count})
    before = db.read_bytes()
    assert "(the/DT)" in run("train", "--add", "farm.conllu", status=1).stderr
    assert db.read_bytes() == before


def test_adding_decodes_no_sentence_that_the_model_has(run, db, monkeypatch):
    run("train", "sea.conllu")
    monkeypatch.delattr("markos.store.document._decode_trees")
    run("train", "--add", "farm.conllu")
    assert names(db) == ["sea.conllu", "farm.conllu"]
