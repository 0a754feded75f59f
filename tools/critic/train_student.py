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
from numpy.typing import NDArray

from markos.critic.scale import chance, plain
from markos.critic.word_pieces import WordPieces
from tools.critic.calibration import calibration
from tools.critic.damage import damaged
from tools.critic.evaluate import aucs
from tools.critic.export import export
from tools.critic.labels import TRAINING, Labels, read_labels
from tools.critic.teacher import read_marked
from tools.critic.training import Marker, fit, predict

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_DAMAGED_TARGET = np.array([-1.4, -0.3, 0.1], np.float32)


def _tokens(texts: Sequence[str], folder: Path) -> list[list[int]]:
    tokenize = WordPieces(folder / "vocab.txt")
    return [tokenize(plain(text)) for text in texts]


def learn_damage(marker: Marker, texts: list[str], targets: NDArray[np.float32], folder: Path) -> None:
    """A short last pass, over some samples beside broken copies of them.

    The weights then go halfway back (Wortsman et al., 2022), which keeps more of what they knew before.
    """
    before = {name: weights.clone() for name, weights in marker.state_dict().items()}
    texts, targets = texts[:5000], targets[:5000]
    broken = list(damaged(texts[:2400]))
    targets = np.concatenate([targets, np.tile(_DAMAGED_TARGET, (len(broken), 1))])
    fit(marker, _tokens(texts + broken, folder), targets, epochs=1, rate=1e-4, batch_size=32)
    marker.load_state_dict({name: (before[name] + weights) / 2 for name, weights in marker.state_dict().items()})


def save_calibrated(marker: Marker, validation: Labels, folder: Path) -> None:
    found = predict(marker, _tokens(validation.texts, folder))
    print(aucs(found, validation))
    slopes, intercepts = calibration(found, validation.is_yes)
    arrays = marker.arrays()
    arrays["head.weight"] = arrays["head.weight"] * slopes[:, None]
    arrays["head.bias"] = arrays["head.bias"] * slopes + intercepts
    export(arrays, marker.encoder.config, folder / "network.onnx", in_integers=True)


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
    marker = Marker(BASE, frozen_layers=0, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0)
    fit(marker, _tokens(learning.texts, folder), learning.targets, epochs=1, rate=1.5e-4, batch_size=32)
    # The labels are noisier than the teacher's marks, so they are seen less often.
    both = np.concatenate([learning.targets, *[targets] * 3])
    fit(marker, _tokens(learning.texts + texts * 3, folder), both, epochs=1, rate=2e-4, batch_size=32)
    learn_damage(marker, texts, targets, folder)
    save_calibrated(marker, validation, folder)


if __name__ == "__main__":
    main()
