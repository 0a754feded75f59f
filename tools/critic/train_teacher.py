"""Fine-tune RoBERTa on the labels, and export it to a folder.

python -m tools.critic.train_teacher CORPORA TEACHER
"""

from pathlib import Path

import click
import torch
from transformers import AutoTokenizer

from tools.critic.evaluate import aucs
from tools.critic.export import export
from tools.critic.labels import TRAINING, read_labels
from tools.critic.training import Marker, fit, predict

BASE = "FacebookAI/roberta-base"


@click.command()
@click.argument("corpora", type=Path)
@click.argument("folder", type=Path)
def main(corpora: Path, folder: Path) -> None:
    torch.manual_seed(0)
    learning, validation = read_labels(TRAINING, corpora).split()
    tokenizer = AutoTokenizer.from_pretrained(BASE)
    marker = Marker(BASE, frozen_layers=4, attention_probs_dropout_prob=0.0)
    fit(marker, tokenizer(learning.texts)["input_ids"], learning.targets, epochs=2, rate=4e-5, batch_size=24)
    print(aucs(predict(marker, tokenizer(validation.texts)["input_ids"]), validation))
    tokenizer.save_pretrained(folder)
    # RoBERTa has a few huge activations, so in 8 bits its marks would be noisy.
    export(marker.arrays(), marker.encoder.config, folder / "network.onnx", in_integers=False)


if __name__ == "__main__":
    main()
