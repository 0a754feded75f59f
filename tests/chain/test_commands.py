import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from markos.cli.chain import chain as group


@pytest.fixture
def trained(markos, data):
    assert markos("train", data / "harbour.txt", "--order", 1).returncode == 0
    return markos


def feed(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_train_from_standard_input_then_next(markos, monkeypatch):
    feed(monkeypatch, "condescendences\n")
    done = markos("train", "--level", "char", "--order", 2, "--smoothing", "none")
    assert (done.stdout, sorted(each.name for each in Path("db").iterdir())) == ("", ["chain.bin", "chain.bin.lock"])
    assert json.loads(markos("next", "de", "--json").stdout) == {"s": 0.5, "n": 0.5}
    assert len(json.loads(markos("next", "de", "--json", "--k", "auto").stdout)) == 8


def test_training_again_says_where_the_previous_chain_is(trained, data):
    assert "chain.bin.previous" in trained("train", data / "harbour.txt").stderr


def test_a_tree_model_is_refused_before_anything_is_read(markos):
    Path("db.json").write_text('{"format":"markos"}')
    assert "is a tree model" in markos("train", "missing.txt", "--db", "db.json").stderr


def test_gen_matches_the_library(trained, chain):
    assert trained("gen", "-n", 4, "--seed", 3, "--words", 8).stdout.splitlines() == chain.sentences(4, seed=3, words=8)


def test_gen_mixes_and_prints_what_there_is_before_it_fails(markos):
    for name, text in [("a", "Ann rows home."), ("b", "Bo rows away.")]:
        Path(f"{name}.txt").write_text(text)
        markos("train", f"{name}.txt", "--order", 1, "--db", name)
    done = markos("gen", "--db", "a", "--db", "b", "--weights", "70,30", "-n", 5)
    assert (done.returncode, sorted(done.stdout.splitlines())) == (1, ["Ann rows away.", "Bo rows home."])
    assert "only 2 new sentences, not 5" in done.stderr


def test_gen_ends_quietly_when_its_reader_does(trained, command):
    with subprocess.Popen([*command, "gen", "-n", "100000000"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as gen:
        assert gen.stdout.readline()
        gen.stdout.close()
        gen.wait(timeout=20)
        assert gen.stderr.read() == b""


def test_score(trained, chain, monkeypatch):
    good, bad = "The cook watched the water.", "Water the watched cook."
    assert json.loads(trained("score", good, "--json").stdout)["log10"] == chain.score(good).log10
    assert f"“{good}” is the likelier" in trained("score", bad, good).stdout
    feed(monkeypatch, f"{bad}\n\n{good}\n")
    both = json.loads(trained("score", "--json").stdout)
    assert (both["likeliest"], len(both["sentences"])) == (good, 2)
    assert both["margin_log10"] == pytest.approx(chain.score(good).log10 - chain.score(bad).log10)


def test_a_probability_of_zero_is_valid_json_and_explained(trained):
    done = trained("score", "The water cook.", "--smoothing", "none", "--json")
    assert (done.returncode, json.loads(done.stdout)["log10"]) == (1, None)
    assert "never has “The water”" in done.stderr


def test_top_and_compare_with_a_words_file(trained):
    Path("listed.txt").write_text("Soup\n")
    Path("other.txt").write_text("Cold soup pleased the cook.")
    trained("train", "other.txt", "--db", "other.bin")
    listed = ("--words-file", "listed.txt", "--json")
    assert json.loads(trained("top", "-n", 1, *listed).stdout) == {"soup": 3, "the soup": 3}
    by_flag = trained("compare", "--db", "db/chain.bin", "--db", "other.bin", *listed).stdout
    assert by_flag == trained("compare", "db/chain.bin", "other.bin", *listed).stdout
    assert json.loads(by_flag)["first"][0]["ngram"] == "the soup"


def test_exports(trained):
    assert trained("export", "arpa").stdout.startswith("\\data\\\nngram 1=")
    assert trained("export", "csv").returncode == 0
    assert trained("gen", "--seed", 1, "--db", "db/chain-csv").stdout == trained("gen", "--seed", 1).stdout != ""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("gen --db nowhere", 1, "markos chain train"),
        ("gen --db db", 1, "export csv"),
        ("gen --words many", 2, "--words is a number"),
        ("gen --weights 1,2", 2, "one number for each"),
        ("next zebra --smoothing none", 1, "never has “zebra”"),
        ("top --length 3", 2, "--order 2"),
        ("export arpa --smoothing add-k", 1, "can't be written as ARPA"),
        ("train missing.txt", 1, "missing.txt"),
    ],
)
def test_a_failure_is_one_message(trained, arguments, status, message):
    done = trained(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize("name", group.commands)
def test_help_has_an_example(markos, name):
    assert f"markos chain {name} " in markos(name, "--help").stdout.partition("Example:")[2]
