"""Rebuild markos/english/meanings.npz: `python -m tools.word_vectors`. It needs the transformers package."""

import numpy as np
from transformers import AutoModel, AutoTokenizer

from markos.english.meanings import SCALE, VECTORS

MODEL = "google-bert/bert-base-uncased"
DIMENSIONS = 96


def main() -> None:
    vocabulary = AutoTokenizer.from_pretrained(MODEL).get_vocab()
    words = sorted((word for word in vocabulary if word.isascii() and word.isalpha()), key=vocabulary.__getitem__)
    table = AutoModel.from_pretrained(MODEL).get_input_embeddings().weight.detach().numpy()
    vectors = table[[vocabulary[word] for word in words]]
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1]
    # The first axis mostly says how common a word is.
    vectors = vectors @ axes[:, 1 : DIMENSIONS + 1]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    spellings = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez(VECTORS, words=spellings, vectors=np.round(vectors * SCALE).astype(np.int8))


if __name__ == "__main__":
    main()
