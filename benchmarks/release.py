"""Whole commands, beside a checkout of an earlier release that runs in the same environment.

python -m benchmarks.release CHECKOUT TEXT...
"""

import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from benchmarks.common import row, run, table

HERE = Path(__file__).parents[1]
SENTENCE = "The old woman carried a lamp to the door."
_FROM_FOLDER = "import runpy, sys; sys.path[0] = sys.argv.pop(1); runpy.run_module('markos', run_name='__main__')"


def _seconds(checkout: Path, *arguments: object, repeats: int) -> tuple[float, float]:
    """By the clock, and of CPU time in all of its processes."""
    before = os.times()
    done = run([sys.executable, "-c", _FROM_FOLDER, checkout.resolve(), *arguments], repeats)
    if done.status:
        sys.exit(f"markos {arguments[0]} failed in {checkout}.")
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return done.seconds, used / repeats


def beside(checkout: Path, texts: Mapping[str, Path]) -> None:
    if not (checkout / "markos" / "__main__.py").is_file():
        sys.exit(f"{checkout} is not a checkout of markos. Make one with: git worktree add {checkout} b6db00e")
    table("command", "release", "now", "ratio", "release, CPU", "now, CPU", "ratio")
    for name, text in texts.items():
        with tempfile.TemporaryDirectory() as folder:
            sides = [(checkout, Path(folder, "release.json")), (HERE, Path(folder, "now.json"))]
            for command, subject, repeats in (("train", text, 1), ("vary", SENTENCE, 3)):
                old, new = (_seconds(code, command, subject, "--db", db, repeats=repeats) for code, db in sides)
                cells = (
                    (f"{was:.1f} s", f"{now:.1f} s", f"{was / now:.2f}x") for was, now in zip(old, new, strict=True)
                )
                row(f"`{command}`, {name}", *(cell for three in cells for cell in three))


if __name__ == "__main__":
    beside(Path(sys.argv[1]), {Path(each).name: Path(each) for each in sys.argv[2:]})
