"""Unlabelled news, encyclopedia and forum prose, sampled from a small language model.

The novels teach the students nothing about dates, names of institutions or reviews.
"""

import random
import time
from collections.abc import Iterator

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.pytorch_utils import Conv1D

from tools.parser.quantizing import in_int8

MODEL = "distilbert/distilgpt2"
BATCH = 96
LENGTH = 72
CHOICES = 60
PROMPT_PIECES = 5


def _with_linear_layers(model: torch.nn.Module) -> torch.nn.Module:
    """GPT-2 has its own kind of dense layer, which torch can't quantize."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, Conv1D):
                linear = torch.nn.Linear(child.nx, child.nf)
                linear.weight.data, linear.bias.data = child.weight.data.T.contiguous(), child.bias.data
                setattr(parent, name, linear)
    return model


@torch.no_grad()
def sample(openings: list[str], minutes: float) -> Iterator[str]:
    """Passages that go on from the first few words of randomly chosen `openings`."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = _with_linear_layers(AutoModelForCausalLM.from_pretrained(MODEL))
    typical = tokenizer(" ".join(openings[::100]), truncation=True, return_tensors="pt")
    model = in_int8(model, lambda: model(**typical))
    prompts = [ids[:PROMPT_PIECES] for ids in tokenizer(openings)["input_ids"] if len(ids) >= PROMPT_PIECES]
    # A line break mostly leads to page furniture.
    banned = [index for piece, index in tokenizer.get_vocab().items() if not piece.replace("Ġ", "").isascii()]
    banned.append(tokenizer.eos_token_id)
    deadline = time.monotonic() + 60 * minutes
    while time.monotonic() < deadline:
        text = latest = torch.tensor(random.choices(prompts, k=BATCH))
        cache = None
        for _ in range(LENGTH):
            output = model(latest, past_key_values=cache, use_cache=True, logits_to_keep=1)
            cache, scores = output.past_key_values, output.logits[:, -1]
            scores.index_fill_(1, torch.tensor(banned), -torch.inf)
            scores.scatter_(1, text, scores.gather(1, text) - 1)  # small models repeat themselves
            best = scores.topk(CHOICES)
            latest = best.indices.gather(1, best.values.softmax(-1).multinomial(1))
            text = torch.cat([text, latest], dim=1)
        yield from tokenizer.batch_decode(text)
