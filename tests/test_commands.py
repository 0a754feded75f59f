"""The command line, as real processes."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import click
import pytest
import tracery
from trees import model, tree

from markos.cli.main import markos as markos_command
from markos.text.words import words

ROOT = Path(__file__).parents[1]


@pytest.fixture
def db(harbour, tmp_path):
    harbour.save(tmp_path / "db" / "db.json")
    return tmp_path / "db" / "db.json"


def test_gen_py_and_the_library_agree_across_processes(cli, db, harbour, tmp_path):
    script = subprocess.run(
        [sys.executable, ROOT / "gen.py", "-n", "4", "--seed", "3"], cwd=tmp_path, capture_output=True
    )
    assert script.stdout.decode().splitlines() == harbour.sentences(4, seed=3)
    asked = cli("gen", "-n", 4, "--seed", 3, "--words", "11-12", "--include", "moon", "--include", "hill").stdout
    assert asked.splitlines() == harbour.sentences(4, seed=3, words=(11, 12), include=["moon", "hill"])


@pytest.mark.parametrize(
    ("flags", "unwanted"),
    [(["--best-of", "1"], "numpy|onnxruntime|stanza|torch"), ([], "stanza|torch"), (["--classic"], "stanza|torch")],
)
def test_generating_imports_nothing_heavy(db, flags, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "markos", "gen", "--db", db, *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert not re.search(rf"\| +({unwanted})$", done.stderr, re.MULTILINE)


def test_each_format(cli, db, harbour):
    lines = harbour.sentences(2, seed=1)

    def shown(name):
        return cli("gen", "-n", 2, "--seed", 1, "--format", name).stdout

    assert [block.splitlines() for block in shown("steps").split("\n\n")] == [line.steps for line in lines]
    assert [json.loads(row)["sources"][0]["sentence"] for row in shown("jsonl").splitlines()] == [
        line.sources[0].sentence for line in lines
    ]
    assert "└─ " in shown("tree")
    assert ElementTree.fromstring(shown("svg")).tag.endswith("svg")
    assert lines[0]._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("command", [["export", "conllu"], ["gen", "-n", "300", "--wild", "0.5", "--format", "conllu"]])
def test_conllu_passes_the_validator_at_level_2(cli, sample_db, tmp_path, command):
    (tmp_path / "out.conllu").write_text(cli(*command, "--db", sample_db).stdout, "utf-8")
    validator = [sys.executable, "-m", "udtools.cli", "--lang", "en", "--level", "2", tmp_path / "out.conllu"]
    assert "*** PASSED ***" in subprocess.run(validator, capture_output=True, text=True).stderr


def test_real_tracery_runs_the_export(cli, sample_db, sample):
    rules = json.loads(cli("export", "tracery", "--db", sample_db).stdout)
    grammar = tracery.Grammar(rules)
    lines = [grammar.flatten("#origin#") for _ in range(200)]
    assert all(re.fullmatch(r"“?[A-Z0-9][^#]*[.!?]”?", line) for line in lines)
    assert not any("#" in choice for name, choices in rules.items() if name != "origin" for choice in choices)
    assert len(set(lines) - {each.text for each in sample.trees}) > 180


def test_tracery_markup_in_the_text_stays_text():
    objects = ["#origin#", "[a:b]", "C:\\notes", "ink"]
    people = ["clerk", "cook", "nurse", "pilot"]
    trees = [
        tree(f"The/DT/det/{who} {who}/NN/nsubj/typed typed/VBD the/DT/det/{what} {what}/NN/obj/typed .")
        for who, what in zip(people, objects, strict=True)
    ]
    grammar = tracery.Grammar(model(trees).tracery())
    assert {grammar.flatten("#origin#").split()[-1][:-1] for _ in range(400)} == set(objects)


def test_info_says_what_the_model_holds(cli, db):
    assert "harbour.txt: 300 sentences" in cli("info").stdout
    assert re.search(r"\(moon/NN\)\n +\d+  \(the/DT\) moon", cli("info", "Moon").stdout)
    assert "nearest" in cli("info", "mooon", status=1).stderr


def test_poems_variations_and_long_texts(cli, db):
    assert [len(poem.splitlines()) for poem in cli("poem", "haiku", "-n", 2).stdout.split("\n\n")] == [3, 3]
    varied = cli("vary", "The tired fox stole a hen.", "--keep", "fox", "-n", 3).stdout.splitlines()
    assert [" fox " in line for line in varied] == [True] * 3
    text = cli("gen", "--total-words", 500).stdout
    assert (len(words(text)), "\n\n" in text) == (500, True)


def test_a_shortfall_prints_what_there_is_and_exits_1(cli, db):
    done = cli("gen", "-n", 5000, "--question", "--words", 7, "--include", "moon", status=1)
    assert 0 < len(done.stdout.splitlines()) < 5000
    assert "--wild" in done.stderr


def test_a_closed_pipe_ends_the_run_quietly(db):
    command = [sys.executable, "-m", "markos", "gen", "--db", db, "-n", "10000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["train"], 1, "empty"),
        (["train", "missing.txt"], 1, "missing.txt"),
        (["train", "picture.txt"], 1, "picture"),
        (["gen", "--db", "missing.json"], 1, "markos train"),
        (["gen", "--words", "many"], 2, "--words"),
        (["gen", "--weights", "1,2"], 2, "2 weights for 1 --db"),
        (["poem", "ode"], 2, "haiku"),
    ],
)
def test_bad_input_gets_one_message_and_the_model_is_untouched(cli, db, tmp_path, arguments, status, message):
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    before = db.read_bytes()
    done = cli(*arguments, status=status)
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
    assert message in done.stderr
    assert db.read_bytes() == before


def test_every_help_has_an_example():
    pending, context = [markos_command], click.Context(markos_command)
    for command in pending:
        assert "Example" in command.help, command.name
        if isinstance(command, click.Group):
            pending += [command.get_command(context, name) for name in command.list_commands(context)]
