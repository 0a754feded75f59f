"""Fine-tune RoBERTa on the labels.

python -m tools.critic.train_teacher CORPORA teacher.pt
"""

from pathlib import Path

import click
import torch

from tools.critic.evaluate import aucs
from tools.critic.labels import TRAINING, read_labels
from tools.critic.teacher import BASE, teacher_tokens
from tools.critic.training import Marker, fit, predict


@click.command()
@click.argument("corpora", type=Path)
@click.argument("teacher", type=Path)
def main(corpora: Path, teacher: Path) -> None:
    torch.manual_seed(0)
    learning, validation = read_labels(TRAINING, corpora).split()
    marker = Marker(BASE)
    marker.freeze(2)
    fit(marker, teacher_tokens(learning.texts), learning.targets, epochs=2, rate=5e-5, batch_size=64)
    torch.save(marker.state_dict(), teacher)
    print(aucs(predict(marker, teacher_tokens(validation.texts)), validation))


if __name__ == "__main__":
    main()
