"""Fine-tuning a pretrained encoder to give three marks: sense, striking and grammatical.

It runs in bfloat16, which is four times as quick on a processor that has it, and very slow on one that doesn't.
"""

import random
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel

Tokens = Sequence[int]
# On a processor, dropout and fused attention each cost a large part of a step.
_SETTINGS = {"attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.0, "attn_implementation": "eager"}


class Marker(torch.nn.Module):
    """An encoder, the mean of its outputs, and a linear layer."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, **_SETTINGS)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 3)
        self.head.bias.data = torch.tensor([0, 0, 2.7])  # most sentences are grammatical

    def freeze(self, layers: int) -> None:
        """Leave the embeddings and the lowest layers as they are."""
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:layers].requires_grad_(False)

    def forward(self, sentences: Sequence[Tokens]) -> Any:
        rows = [torch.tensor(tokens) for tokens in sentences]
        padding = self.encoder.config.pad_token_id
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
        mask = ids != padding
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))

    def arrays(self) -> dict[str, NDArray[np.float32]]:
        return {name: weights.numpy() for name, weights in self.state_dict().items()}


def batches(sentences: Sequence[Tokens], size: int, chance: random.Random) -> list[list[int]]:
    """Shuffled batches of indices, each of sentences of nearly one length, so that little is padding."""
    order = sorted(range(len(sentences)), key=lambda i: len(sentences[i]) + 2 * chance.random())
    groups = [order[start : start + size] for start in range(0, len(order), size)]
    chance.shuffle(groups)
    return groups


def predict(marker: Marker, sentences: Sequence[Tokens]) -> NDArray[np.float32]:
    marks = np.zeros((len(sentences), 3), np.float32)
    marker.eval()
    with torch.no_grad():
        for batch in batches(sentences, 64, random.Random(0)):
            marks[batch] = marker([sentences[i] for i in batch]).numpy()
    return marks


def fit(
    marker: Marker,
    sentences: Sequence[Tokens],
    targets: NDArray[np.float32],
    *,
    epochs: int,
    rate: float,
    batch_size: int,
) -> None:
    """Regress on sense and striking, and fit the third mark as the log-odds of being grammatical."""
    chance = random.Random(0)
    optimizer = torch.optim.AdamW(
        [
            {"params": [weight for weight in marker.encoder.parameters() if weight.requires_grad], "lr": rate},
            {"params": marker.head.parameters(), "lr": 3e-4},
        ],
        fused=True,
    )
    steps = epochs * -(-len(sentences) // batch_size)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(16 * n / steps, 16 / 15 * (1 - n / steps)))
    losses = []
    for _ in range(epochs):
        marker.train()
        for batch in batches(sentences, batch_size, chance):
            marks, wanted = marker([sentences[i] for i in batch]), torch.from_numpy(targets[batch])
            loss = torch.nn.functional.mse_loss(marks[:, :2], wanted[:, :2])
            loss += torch.nn.functional.binary_cross_entropy_with_logits(marks[:, 2], wanted[:, 2])
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if len(losses) % 20 == 0:
                print(
                    f"{len(losses)}/{steps}  loss {np.mean(losses[-20:]):.3f}  {time.process_time():.0f} s", flush=True
                )
