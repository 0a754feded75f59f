"""The model file and all that is kept beside it."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import FARM, model, prose

import markos

FIXTURE = Path(__file__).parents[1] / "grammar" / "format-1.json"
SAMPLE = Path(__file__).parents[2] / "sample.txt"


def names(path):
    return [source["name"] for source in markos.load(path).info()["sources"]]


def start(folder, *arguments, **options):
    return subprocess.Popen([sys.executable, "-m", "markos", *map(str, arguments)], cwd=folder, **options)


def test_a_model_of_format_1_opens_whole(tmp_path):
    saved = json.loads(FIXTURE.read_text("utf-8"))
    opened = markos.load(shutil.copy(FIXTURE, tmp_path))
    assert [tree.text for tree in opened.trees] == [each["text"] for each in saved["sources"][0]["sentences"]]
    assert opened.trees[:12] == prose(12)
    assert [(word.form, word.spelling, word.doubtful) for word in opened.trees[-1]][1:3] == [
        ("do", "don’t", True),
        ("not", "", False),
    ]
    assert len(opened.sentences(3, seed=0)) == 3


def test_a_saved_model_writes_the_same_sentences_with_or_without_its_index(harbour, db):
    harbour.save(db)
    expected = harbour.sentences(20, seed=1)
    index = Path(f"{db}.index")
    whole = index.read_bytes()
    for damaged in (whole, None, b"", b"{}\n", whole[: len(whole) // 2]):
        index.unlink()
        if damaged is not None:
            index.write_bytes(damaged)
        assert markos.load(db).sentences(20, seed=1) == expected
    assert markos.load(db).trees == harbour.trees


def test_an_index_is_never_stale(harbour, db, tmp_path):
    harbour.save(db)
    model(prose(40, FARM), "farm").save(tmp_path / "other.json")
    times = db.stat()
    shutil.copyfile(tmp_path / "other.json", db)
    os.utime(db, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert names(db) == ["farm"]


def test_frames_of_another_version_are_derived_again(tmp_path):
    saved = json.loads(FIXTURE.read_text("utf-8"))
    expected = markos.load(shutil.copy(FIXTURE, tmp_path)).frames("the")
    (tmp_path / "db.json").write_text(json.dumps(saved | {"frames": {"version": 0, "other": []}}))
    assert markos.load(tmp_path / "db.json").frames("the") == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FIXTURE.read_bytes()[:900], "cut short"),
        (b'{"chain": []}', "not a markos model"),
        (b"\x80\x04\x95pickle", "not a markos model"),
        (b'{"a":' * 3_000_000, "nested too deeply"),  # Python 3.14 goes as deep as the stack allows
        (b'{"format": "markos", "version": 2}', "newer markos"),
        (b'{"format": "markos", "version": 1, "sources": []}', "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_bad_file_has_its_own_message(tmp_path, content, message):
    (tmp_path / "db.json").write_bytes(content)
    with pytest.raises(markos.BadModel, match=message):
        markos.load(tmp_path / "db.json")


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=200)
@given(st.data())
def test_a_mutated_model_opens_or_is_refused(tmp_path_factory, data):
    saved = json.loads(FIXTURE.read_text("utf-8"))
    saved["frames"]["counts"] = {"(the/DT)": {"the": 1}}
    holder, key = data.draw(st.sampled_from(list(places(saved))))
    holder[key] = data.draw(st.none() | st.booleans() | st.integers(-2, 30) | st.text(max_size=3) | st.just([]))
    content = bytearray(json.dumps(saved).encode())
    if data.draw(st.booleans()):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    path = tmp_path_factory.mktemp("mutated") / "db.json"
    path.write_bytes(content)
    try:
        opened = markos.load(path)
        line = opened.sentence(seed=0)
    except markos.MarkosError as error:
        assert str(error)  # noqa: PT017
    else:
        assert line.tree.is_sound()
        assert opened.info()["sentences"] == 13


def test_training_again_keeps_the_previous_model_and_its_privacy(cli, db):
    cli("train", "sea.conllu")
    db.chmod(0o600)
    before = db.read_bytes()
    assert "db.json.previous" in cli("train", "farm.conllu").stderr
    assert Path(f"{db}.previous").read_bytes() == before
    assert {path.stat().st_mode & 0o777 for path in db.parent.iterdir() if path.stat().st_size} == {0o600}


def test_another_file_is_never_overwritten_and_a_bad_path_fails_before_the_parse(cli, tmp_path):
    (tmp_path / "notes.json").write_text('{"mine": 1}')
    for path, message in {
        "notes.json": "not a markos model",
        "notes.json/db.json": "Can't write",
        ".": "not a file",
    }.items():
        assert message in cli("train", SAMPLE, "--db", path, "--parser", tmp_path, status=1).stderr
    assert (tmp_path / "notes.json").read_text() == '{"mine": 1}'


def test_adding_equals_training_on_both_and_twice_changes_nothing(cli, db, tmp_path):
    cli("train", "sea.conllu", "farm.conllu", "--db", "both.json")
    cli("train", "sea.conllu")
    cli("train", "--add", "farm.conllu")
    assert db.read_bytes() == (tmp_path / "both.json").read_bytes()
    assert cli("gen", "-n", 9, "--seed", 1).stdout == cli("gen", "-n", 9, "--seed", 1, "--db", "both.json").stdout
    shutil.copy(tmp_path / "farm.conllu", tmp_path / "copy.conllu")
    assert "already has" in cli("train", "--add", "copy.conllu").stderr
    assert db.read_bytes() == (tmp_path / "both.json").read_bytes()


def test_adding_a_file_that_has_grown_learns_only_what_is_new(cli, db, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The kettle sang. The cat slept on.\n")
    cli("train", "notes.txt")
    notes.write_text("The kettle sang. The cat slept on.\nThe fire sank.\n\nThe snow kept falling.\n")
    cli("train", "--add", "./notes.txt")
    assert " ".join(tree.text for tree in markos.load(db).trees) == " ".join(notes.read_text().split())


def test_writers_at_once_all_land(db, tmp_path):
    writers = [start(tmp_path, "train", "--add", f"{name}.conllu") for name in ("sea", "farm", "more")]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    assert sorted(names(db)) == ["farm.conllu", "more.conllu", "sea.conllu"]


def test_forgetting_leaves_no_trace_beside_the_model(cli, db):
    cli("train", "sea.conllu", "farm.conllu")
    cli("train", "--add", "more.conllu")
    for leftover in ("checkpoint", "1234.partial"):
        Path(f"{db}.{leftover}").write_text("plough")
    assert "sea.conllu, farm.conllu, more.conllu" in cli("forget", "diary", status=1).stderr
    cli("forget", "./farm.conllu")
    assert not [path.name for path in db.parent.iterdir() if b"plough" in path.read_bytes()]
    assert (names(db), names(f"{db}.previous")) == (["sea.conllu", "more.conllu"], ["sea.conllu"])
    cli("forget", "sea")
    assert "last text" in cli("forget", "more.conllu").stderr
    assert not [path for path in db.parent.iterdir() if path.stat().st_size]


def test_a_full_disk_leaves_the_old_model_whole(cli, db):
    cli("train", "sea.conllu")
    before = db.read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert "Can't write" in cli("train", "farm.conllu", status=1, preexec_fn=fill_disk).stderr
    assert db.read_bytes() == before
    assert not list(db.parent.glob("*.partial"))


def test_a_kill_while_writing_leaves_the_old_model_whole(cli, db, tmp_path):
    cli("train", "sea.conllu")
    before = db.read_bytes()
    script = "import os, markos.cli.main as m; os.fsync = lambda _: os.kill(os.getpid(), 9); m.main()"
    assert (
        subprocess.run([sys.executable, "-c", script, "train", "farm.conllu"], cwd=tmp_path).returncode
        == -signal.SIGKILL
    )
    assert db.read_bytes() == before
    cli("train", "farm.conllu")
    assert not list(db.parent.glob("*.partial"))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_parse_resumes_from_its_checkpoint(cli, db, tmp_path, sample, stop):
    cli("train", "sea.conllu")
    before, checkpoint = db.read_bytes(), Path(f"{db}.checkpoint")
    # A shell's background jobs ignore Ctrl-C, and so would their children.
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    training = start(tmp_path, "train", SAMPLE, "--jobs", 1, stderr=subprocess.PIPE, preexec_fn=heed)
    while training.poll() is None and not (checkpoint.exists() and checkpoint.stat().st_size):
        time.sleep(0.01)
    time.sleep(0.05)  # the rest of that write
    training.send_signal(stop)
    assert b"Traceback" not in training.communicate(timeout=60)[1]
    assert db.read_bytes() == before
    assert "Resuming" in cli("train", SAMPLE).stderr
    assert markos.load(db).trees == sample.trees
    assert not checkpoint.exists()
