"""The teacher's marks. `tools.critic.train_teacher` makes its folder. To save marks in samples.npy:

python -m tools.critic.teacher TEACHER samples.txt
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from markos.critic.network import Network


@cache
def _teacher(folder: Path) -> Network:
    from tokenizers import Tokenizer  # only the recipe needs it

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return Network(folder / "network.onnx", lambda text: tokenizer.encode(text).ids)


def teacher_marks(folder: str | Path, texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, 3): sense and striking in standard deviations of a reader's marks, and the log-odds of grammatical."""
    return _teacher(Path(folder))(texts)


def read_marked(samples: Path) -> tuple[list[str], NDArray[np.float32]]:
    return samples.read_text(encoding="utf-8").splitlines(), np.load(samples.with_suffix(".npy"))


@click.command()
@click.argument("folder", type=Path)
@click.argument("samples", type=Path)
def main(folder: Path, samples: Path) -> None:
    np.save(samples.with_suffix(".npy"), teacher_marks(folder, samples.read_text(encoding="utf-8").splitlines()))


if __name__ == "__main__":
    main()
