"""The frozen lower layers of RoBERTa, as features for the teacher."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from tools.parser.quantizing import in_int8

MODEL = "FacebookAI/roberta-base"
LAYERS = (4, 8)  # syntax is clearest in the middle layers, and stopping there saves a third of the time
WIDTH = 768 * len(LAYERS)
BATCH_PIECES = 600
ATTACHED = frozenset({".", ",", ";", ":", "!", "?", ")", "n't", "'s", "'m", "'re", "'ve", "'ll", "'d"})


class Encoder:
    def __init__(self, typical: list[str]) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        model = AutoModel.from_pretrained(MODEL, num_hidden_layers=max(LAYERS), add_pooling_layer=False).eval()
        self.model = in_int8(model, lambda: model(**self.tokenizer(typical, padding=True, return_tensors="pt")))
        self.pieces: dict[str, list[int]] = {}

    def _pieces(self, form: str) -> list[int]:
        if form not in self.pieces:
            spaced = form if form in ATTACHED else f" {form}"
            self.pieces[form] = self.tokenizer.encode(spaced, add_special_tokens=False)[:6]
        return self.pieces[form]

    def _batches(self, sizes: list[int]) -> Iterator[list[int]]:
        batch: list[int] = []
        for index in sorted(range(len(sizes)), key=sizes.__getitem__):
            if batch and (len(batch) + 1) * sizes[index] > BATCH_PIECES:
                yield batch
                batch = []
            batch.append(index)
        yield batch

    @torch.no_grad()
    def encode(self, sentences: Sequence[list[str]]) -> list[Tensor]:
        """For each sentence, one row for the root and one for each word: the mean of its pieces."""
        start, end, pad = self.tokenizer.bos_token_id, self.tokenizer.eos_token_id, self.tokenizer.pad_token_id
        words = [[[start], *map(self._pieces, forms), [end]] for forms in sentences]
        ids = [torch.tensor([piece for word in sentence for piece in word]) for sentence in words]
        features = [torch.empty(0)] * len(sentences)
        for batch in self._batches([len(each) for each in ids]):
            padded = torch.nn.utils.rnn.pad_sequence([ids[index] for index in batch], True, pad)
            layers = self.model(padded, attention_mask=padded != pad, output_hidden_states=True).hidden_states
            states = torch.cat([layers[layer] for layer in LAYERS], dim=-1)
            for index, state in zip(batch, states, strict=True):
                lengths = torch.tensor([len(word) for word in words[index]])
                features[index] = torch.segment_reduce(state[: len(ids[index])], "mean", lengths=lengths)[:-1].half()
        return features
