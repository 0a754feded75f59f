"""The AUC of each critic, on labelled sentences from authors that none of them learned from.

python -m tools.critic.evaluate CORPORA [teacher.pt]
"""

from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from markos.critic.network import marks
from markos.critic.quick import quick_marks
from tools.critic.labels import EVALUATION, Labels, read_labels
from tools.critic.teacher import teacher_marks


def auc(scores: NDArray[np.float32], is_yes: NDArray[np.bool_]) -> float:
    """The chance that a yes scores above a no."""
    return float(np.sign(scores[is_yes, None] - scores[~is_yes]).mean() + 1) / 2


def aucs(found: NDArray[np.float32], labels: Labels) -> str:
    names = ("sense", "striking", "grammatical")
    return "  ".join(f"{name} {auc(found[:, at], labels.is_yes[:, at]):.3f}" for at, name in enumerate(names))


@click.command()
@click.argument("corpora", type=Path)
@click.argument("teacher", type=Path, required=False)
def main(corpora: Path, teacher: Path | None) -> None:
    labels = read_labels(EVALUATION, corpora)
    if teacher:
        print("teacher", aucs(teacher_marks(teacher, labels.texts), labels))
    print("network", aucs(marks(labels.texts), labels))
    print("quick  ", aucs(quick_marks(labels.texts), labels))


if __name__ == "__main__":
    main()
