import os
import subprocess

import pytest
from trees import FARM, prose

from markos.cli.main import main
from markos.syntax.conllu import write_trees


@pytest.fixture
def db(tmp_path):
    """Where the model will be, beside three parsed texts. Only the farm has a plough."""
    for name, trees in {"sea": prose(40), "farm": prose(40, FARM), "more": prose(40, seed=9)}.items():
        (tmp_path / f"{name}.conllu").write_text("".join(write_trees(trees)), "utf-8")
    return tmp_path / "db" / "db.json"


@pytest.fixture
def run(db, tmp_path, monkeypatch, capsys, caplog):
    """Runs `markos` in this process, with a umask that protects nothing. Its warnings count as standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        caplog.clear()
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return subprocess.CompletedProcess(arguments, status, out, "\n".join([*caplog.messages, err]))

    umask = os.umask(0)
    yield run
    os.umask(umask)
