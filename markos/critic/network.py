"""The critic proper: a small transformer, in 8-bit integers."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from markos.critic.scale import WEIGHTS, chance, plain
from markos.critic.word_pieces import WordPieces

MOST_TOKENS = 128
_TOKENS_IN_A_BATCH = 512


class Network:
    """A tokenizer, and a graph that turns (sentences, tokens) into (sentences, 3). Threads may share it."""

    def __init__(self, graph: Path, tokenize: Callable[[str], list[int]]) -> None:
        # Newer builds of ONNX Runtime report their use to Microsoft unless this is set before the import.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is built fused
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._tokenize = tokenize

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Only sentences of one length share a batch, so there is no padding to waste time or to move a mark."""
        tokens = [self._tokenize(plain(text))[:MOST_TOKENS] for text in texts]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        outputs = np.empty((len(texts), 3), np.float32)
        for length, rows in by_length.items():
            size = _TOKENS_IN_A_BATCH // length
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                block = np.array([tokens[row] for row in batch], np.int64)
                outputs[batch] = self._session.run(None, {"tokens": block})[0]
        return outputs


@cache
def _shipped() -> Network:
    return Network(WEIGHTS / "network.onnx", WordPieces(WEIGHTS / "vocab.txt"))


def marks(texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, 3): the chance that a reader finds each sensible, striking and grammatical."""
    return chance(_shipped()(texts))
