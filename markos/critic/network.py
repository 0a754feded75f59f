"""The critic proper: a small transformer, in 8-bit integers."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from markos.critic.scale import WEIGHTS, chance, plain
from markos.critic.word_pieces import WordPieces

MOST_TOKENS = 128
_TOKENS_IN_A_BATCH = 512
_MOST_THREADS = 4


class Network:
    """A tokenizer, and a graph that turns (sentences, tokens) into (sentences, 3). Threads may share it."""

    def __init__(self, folder: Path) -> None:
        # Newer builds of ONNX Runtime report their use to Microsoft unless this is set before the import.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is built fused
        self._session = onnxruntime.InferenceSession(
            folder / "network.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._tokenize = WordPieces(folder / "vocab.txt")

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Only sentences of one length share a batch, so there is no padding to waste time or to move a mark."""
        tokens = [self._tokenize(plain(text))[:MOST_TOKENS] for text in texts]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        batches = [
            rows[start : start + _TOKENS_IN_A_BATCH // length]
            for length, rows in by_length.items()
            for start in range(0, len(rows), _TOKENS_IN_A_BATCH // length)
        ]
        outputs = np.empty((len(texts), 3), np.float32)

        def run(batch: list[int]) -> None:
            outputs[batch] = self._session.run(None, {"tokens": np.array([tokens[row] for row in batch], np.int64)})[0]

        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            list(threads.map(run, batches))
        return outputs


@cache
def _shipped() -> Network:
    return Network(WEIGHTS)


def marks(texts: Sequence[str]) -> NDArray[np.float32]:
    """(texts, 3): the chance that a reader finds each sensible, striking and grammatical."""
    return chance(_shipped()(texts))
