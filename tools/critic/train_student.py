"""Distil the teacher's marks into MiniLM, put them on a reader's scale, and export it.

python -m tools.critic.train_student CORPORA samples.txt markos/critic/weights
"""

import shutil
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch
from huggingface_hub import hf_hub_download

from markos.critic.scale import chance, plain
from markos.critic.word_pieces import WordPieces
from tools.critic.calibration import calibration
from tools.critic.evaluate import aucs
from tools.critic.export import export
from tools.critic.labels import TRAINING, Labels, read_labels
from tools.critic.teacher import read_marked
from tools.critic.training import Marker, fit, predict

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_PULL_BACK = 0.1


def _tokens(texts: Sequence[str], folder: Path) -> list[list[int]]:
    tokenize = WordPieces(folder / "vocab.txt")
    return [tokenize(plain(text)) for text in texts]


def pull_back(marker: Marker) -> None:
    """Part of the way to the pretrained weights (Wortsman et al., 2022), which helps on authors that it hasn't seen."""
    tuned, pretrained = marker.encoder.state_dict(), Marker(BASE).encoder.state_dict()
    marker.encoder.load_state_dict({name: tuned[name].lerp(pretrained[name], _PULL_BACK) for name in tuned})


def save_calibrated(marker: Marker, validation: Labels, folder: Path) -> None:
    found = predict(marker, _tokens(validation.texts, folder))
    print(aucs(found, validation))
    slopes, intercepts = calibration(found, validation.is_yes)
    arrays = marker.arrays()
    arrays["head.weight"] = arrays["head.weight"] * slopes[:, None]
    arrays["head.bias"] = arrays["head.bias"] * slopes + intercepts
    export(arrays, marker.encoder.config, folder / "network.onnx")


@click.command()
@click.argument("corpora", type=Path)
@click.argument("samples", type=Path)
@click.argument("folder", type=Path)
def main(corpora: Path, samples: Path, folder: Path) -> None:
    torch.manual_seed(0)
    shutil.copyfile(hf_hub_download(BASE, "vocab.txt"), folder / "vocab.txt")
    learning, validation = read_labels(TRAINING, corpora).split()
    texts, targets = read_marked(samples)
    targets[:, 2] = chance(targets[:, 2])
    marker = Marker(BASE)
    both = np.concatenate([learning.targets, targets])
    fit(marker, _tokens(learning.texts + texts, folder), both, epochs=2, rate=3e-4, batch_size=128)
    pull_back(marker)
    save_calibrated(marker, validation, folder)


if __name__ == "__main__":
    main()
