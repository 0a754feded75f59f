"""The markovify table and the lesson."""

import json
import random
import re
from pathlib import Path

import markovify
import pytest
from manual import ROOT

import markos

ROWS = [
    [re.fullmatch("`(.*)`", cell) for cell in line[2:-2].split(" | ")]
    for line in (ROOT / "docs/markovify.md").read_text("utf-8").splitlines()
    if line.startswith("| `")
]
# What a row's result must be, in every column, by a part of markovify's call.
PROMISES = {
    "range(5)": lambda result: len(result) == 5,
    "short_sentence": lambda result: len(result) <= 80,
    "min_words": lambda result: 8 <= len(result.split()) <= 12,
    "with_start": lambda result: result.lstrip('“"').startswith("The "),
    "make_sentence": lambda result: " " in result,
}


@pytest.mark.parametrize("column", range(3), ids=["markovify", "syntax", "chain"])
def test_each_call_in_the_markovify_table_does_what_its_neighbours_do(column, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(markovify.text, "DEFAULT_TRIES", 1000)
    random.seed(0)
    text = (ROOT / "sample.txt").read_text("utf-8")
    model = [markovify.Text(text), sample, markos.Chain.train(text)][column]
    names = {"markovify": markovify, "markos": markos, "Chain": markos.Chain, "random": random, "Path": Path}
    names |= {"text": text[:1500], "model": model, "other": model}
    for row in (row for row in ROWS if row[column]):
        *before, call = row[column][1].split("; ")
        exec("\n".join(before), names)
        result = eval(call, names)
        if promise := next((promise for part, promise in PROMISES.items() if part in row[0][1]), None):
            assert promise(result), call
        elif "save" not in call and "write_text" not in call:
            assert isinstance(result, type(model)), call
    assert len(ROWS) > 10


def test_the_lesson_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "docs")
    names = {}
    for cell in json.loads(Path("lesson.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert "Dogs near the gate rises." in (shown := capsys.readouterr().out)
    assert "has no new sentence" in shown
    assert names["tree"][names["tree"].root].form == "barking"
    assert names["line"]._repr_svg_().startswith("<svg")
