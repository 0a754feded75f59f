"""The examples in docs/chain.md, run in order in one folder."""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

from markos.chain.model import Chain

MANUAL = (Path(__file__).parents[2] / "docs" / "chain.md").read_text("utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL))


def test_the_manual(markos):
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", blocks("console"), re.MULTILINE)
    assert len(examples) == MANUAL.count("\n$ ")
    for line, shown in examples:
        if line.startswith("markos chain "):
            done = markos(*shlex.split(line)[2:])
        else:
            done = subprocess.run(line, shell=True, capture_output=True, text=True, check=True)
        assert done.stdout + done.stderr == shown, line
    python = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "chain.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(python)
    assert attempted
    assert not failed
    assert doctest.DocTestRunner().run(doctest.DocTestFinder(recurse=False).find(Chain)[0]) == (0, 1)
