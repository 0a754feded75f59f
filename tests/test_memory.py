"""Running out of memory gives one message."""

import pytest

import markos
from markos.cli.main import main


def exhausted(*arguments, **keywords):
    return bytearray(1 << 60)


@pytest.mark.parametrize(
    ("where", "call"),
    [
        ("markos.grammar.grammar.Grammar.packed", lambda model: model.sentence()),
        ("markos.grammar.grammar.Grammar.packed", lambda model: next(model.stream(2))),
        ("markos.store.learning.learn", lambda _: markos.train("Ann rows home.")),
        ("pathlib.Path.read_bytes", lambda _: markos.load("db.json")),
        ("numpy.bincount", lambda _: markos.Chain.train("Ann rows home.")),
    ],
)
def test_the_library_raises_its_own_error(harbour, monkeypatch, where, call):
    monkeypatch.setattr(where, exhausted)
    with pytest.raises(markos.MarkosError, match="enough memory") as caught:
        call(harbour)
    assert isinstance(caught.value, MemoryError)


def test_a_command_says_so_in_one_line(monkeypatch, capsys):
    monkeypatch.setattr("markos.cli.options.read_texts", exhausted)
    with pytest.raises(SystemExit, match="1"):
        main(["train", "novel.txt"])
    assert capsys.readouterr().err == f"markos: {markos.OutOfMemory()}\n"
