"""Rebuild markos/language/english/meanings.npz: `python -m tools.word_vectors`. It needs the transformers package."""

from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from markos.language.english.meanings import SCALE, VECTORS

# The first knows which words stand in for each other, and the second what they are about. They share a vocabulary.
TABLE, ENCODER = "google-bert/bert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 96


def reduced(vectors: Any, skip: int = 0) -> Any:
    """Unit vectors on the principal axes, less the first `skip`."""
    vectors = vectors - vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, skip : DIMENSIONS + skip]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main() -> None:
    torch.set_grad_enabled(False)
    tokenizer, encoder = AutoTokenizer.from_pretrained(TABLE), AutoModel.from_pretrained(ENCODER).eval()
    vocabulary = tokenizer.get_vocab()
    words = sorted((word for word in vocabulary if word.isascii() and word.isalpha()), key=vocabulary.__getitem__)
    ids = torch.tensor([[tokenizer.cls_token_id, vocabulary[word], tokenizer.sep_token_id] for word in words])
    table = AutoModel.from_pretrained(TABLE).get_input_embeddings()(ids[:, 1])
    encoded = torch.cat([encoder(part).last_hidden_state.mean(1) for part in torch.split(ids, 512)])
    # The table's first axis mostly says how common a word is.
    vectors = reduced(np.hstack([reduced(table.numpy(), skip=1), reduced(encoded.numpy())]))
    spellings = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez(VECTORS, words=spellings, vectors=np.round(vectors * SCALE).astype(np.int8))


if __name__ == "__main__":
    main()
