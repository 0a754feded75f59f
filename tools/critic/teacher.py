"""The teacher's marks. `tools.critic.train_teacher` makes its file. To save marks in samples.npy:

python -m tools.critic.teacher teacher.pt samples.txt
"""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from markos.critic.scale import plain

BASE = "FacebookAI/roberta-base"


def teacher_tokens(texts: Sequence[str]) -> list[list[int]]:
    from transformers import AutoTokenizer

    return list(AutoTokenizer.from_pretrained(BASE)([f" {plain(text)}" for text in texts])["input_ids"])


def teacher_marks(teacher: Path, texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, 3): sense and striking in standard deviations of a reader's marks, and the log-odds of grammatical."""
    import torch

    from tools.critic.training import Marker, predict

    marker = Marker(BASE)
    marker.load_state_dict(torch.load(teacher))
    marker.encoder.to(torch.bfloat16)
    return predict(marker, teacher_tokens(texts))


def read_marked(samples: Path) -> tuple[list[str], NDArray[np.float32]]:
    return samples.read_text(encoding="utf-8").splitlines(), np.load(samples.with_suffix(".npy"))


@click.command()
@click.argument("teacher", type=Path)
@click.argument("samples", type=Path)
def main(teacher: Path, samples: Path) -> None:
    np.save(samples.with_suffix(".npy"), teacher_marks(teacher, samples.read_text(encoding="utf-8").splitlines()))


if __name__ == "__main__":
    main()
