"""The students' vocabulary, with vectors that let them handle words seen seldom or never in training."""

import copy
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from stanza.models.common.vocab import VOCAB_PREFIX_SIZE
from stanza.models.pos.vocab import WordVocab
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from tools.parser.folder import accept_typography

SOURCES = ("google-bert/bert-base-uncased", "FacebookAI/roberta-base")
SIZE = 29_000
WIDTH = 384
FREQUENT = 4_000


class Lexicon(NamedTuple):
    words: list[str]  # in lower case, commonest first
    vectors: Tensor


def word_vocab(units: Iterable[str], *, lower: bool = False) -> WordVocab:
    vocab = WordVocab([[[unit] for unit in units]], "en", lower=lower)
    vocab.data = None
    return vocab


def typographic_vocab(units: Iterable[str], *, lower: bool = False) -> WordVocab:
    vocab = word_vocab(units, lower=lower)
    accept_typography(vocab)
    return vocab


def _input_vectors(source: str, words: list[str]) -> Tensor:
    table = AutoModel.from_pretrained(source, num_hidden_layers=0).get_input_embeddings().weight.detach()
    pieces = AutoTokenizer.from_pretrained(source)([f" {word}" for word in words], add_special_tokens=False)
    vectors = torch.stack([table[ids or [0]].mean(0) for ids in pieces["input_ids"]])
    return nn.functional.normalize(vectors - vectors.mean(0))


def build(forms: Iterable[str]) -> Lexicon:
    """BERT's whole words, which cover news and names, and the commonest of `forms`."""
    counts = Counter(form.lower() for form in forms if form.isascii())
    counts.update({word: 20 for word in AutoTokenizer.from_pretrained(SOURCES[0]).get_vocab() if word.isalnum()})
    words = sorted(filter(str.isascii, counts), key=lambda word: (-counts[word], word))[:SIZE]
    vectors = torch.cat([_input_vectors(source, words) for source in SOURCES], dim=1)
    variances, axes = torch.linalg.eigh(vectors.T @ vectors)
    reduced = vectors @ axes[:, -WIDTH:] / variances[-WIDTH:] ** 0.25
    return Lexicon(words, reduced / reduced.std())


class ProjectedEmbedding(nn.Module):
    """A learned projection of the fixed vectors, so that unseen words move with seen ones.

    Only frequent words get a correction of their own.
    """

    def __init__(self, lexicon: Lexicon, width: int) -> None:
        super().__init__()
        self.vectors = nn.functional.pad(lexicon.vectors, (0, 0, VOCAB_PREFIX_SIZE, 0))
        self.projection = nn.Linear(WIDTH, width, bias=False)
        self.corrections = nn.Embedding(FREQUENT, width, padding_idx=0)
        nn.init.zeros_(self.corrections.weight)

    def forward(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.projection(self.vectors[words]) + self.corrections(words * (words < FREQUENT))
        return embedded


def with_plain_embedding(network: Any) -> Any:
    """A copy of `network` as Stanza builds it, with the projection folded into a table."""
    plain = copy.deepcopy(network)
    table = network.word_emb(torch.arange(len(network.word_emb.vectors)))
    plain.word_emb = nn.Embedding.from_pretrained(table)  # type: ignore[no-untyped-call]
    return plain
