"""A fine-tuned BERT as an ONNX graph in 8-bit integers.

The graph is written out here, because ONNX Runtime's own quantizer scales activations by the whole batch, which makes
a sentence's marks depend on its neighbours. This one scales each token by itself.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from markos.critic.network import MOST_TOKENS

Array = NDArray[Any]
_FUSED = "com.microsoft"
_WEIGHT_RANGE = 63  # with more, sums overflow on processors that lack VNNI


def _rounded(rows: Array, most: int) -> tuple[Array, Array]:
    """Integers from -most to most, and each row's scale."""
    scale = np.abs(rows).max(axis=1).clip(min=1e-9) / most
    return np.rint(rows / scale[:, None]).astype(np.int8), scale.astype(np.float32)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, Array], config: Any) -> None:
        self.weights, self.config = weights, config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def named(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, [self.named(each) for each in inputs], [name], **attributes))
        return name

    def embedded(self, tokens: str) -> str:
        table = {
            kind: self.weights[f"encoder.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        }
        integers, scale = _rounded(table["word"], 127)
        words = self.op("Cast", self.op("Gather", integers, tokens), to=TensorProto.FLOAT)
        words = self.op("Mul", words, self.op("Gather", scale[:, None], tokens))
        positions = table["position"][:MOST_TOKENS] + table["token_type"][0]
        positions = self.op("Slice", positions, [0], self.op("Shape", tokens, start=1))
        return self.normalized(words, positions, "encoder.embeddings")

    def normalized(self, states: str, residual: str, name: str) -> str:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self.op("Add", states, residual)
        return self.op("LayerNormalization", total, gain, bias, epsilon=self.config.layer_norm_eps)

    def linear(self, states: str, *names: str) -> list[str]:
        """Some layers applied to the same states."""
        products = self.products(states, [self.weights[f"{name}.weight"] for name in names])
        return [self.op("Add", each, self.weights[f"{name}.bias"]) for each, name in zip(products, names, strict=True)]

    def products(self, states: str, matrices: list[Array]) -> list[str]:
        peak = self.op("ReduceMax", self.op("Abs", states), axes=[-1])
        zero, step = np.uint8(128), np.float32(1 / 127)
        rounded = self.op("QuantizeLinear", self.op("Div", states, peak), step, zero)
        products = [
            self.op("MatMulIntegerToFloat", rounded, integers.T, step, scale, zero, domain=_FUSED)
            for integers, scale in (_rounded(matrix, _WEIGHT_RANGE) for matrix in matrices)
        ]
        return [self.op("Mul", product, peak) for product in products]

    def layer(self, states: str, name: str) -> str:
        parts = self.linear(states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        attended = self.op("MultiHeadAttention", *parts, num_heads=self.config.num_attention_heads, domain=_FUSED)
        [attended] = self.linear(attended, f"{name}.attention.output.dense")
        states = self.normalized(attended, states, f"{name}.attention.output")
        [wide] = self.linear(states, f"{name}.intermediate.dense")
        [narrow] = self.linear(self.op("Gelu", wide, domain=_FUSED), f"{name}.output.dense")
        return self.normalized(narrow, states, f"{name}.output")

    def head(self, states: str) -> str:
        """Averaging last keeps the order of the sums the same in a batch of one."""
        by_token = self.op("MatMul", states, self.weights["head.weight"].T)
        total = self.op("Gather", self.op("CumSum", by_token, np.int64(1)), np.int64(-1), axis=1)
        length = self.op("Cast", self.op("Shape", states, start=1, end=2), to=TensorProto.FLOAT)
        return self.op("Add", self.op("Div", total, length), self.weights["head.bias"])


def export(weights: Mapping[str, Array], config: Any, path: Path) -> None:
    """Write a `training.Marker`, given its state and its encoder's configuration."""
    graph = _Graph(weights, config)
    states = graph.embedded("tokens")
    for number in range(config.num_hidden_layers):
        states = graph.layer(states, f"encoder.encoder.layer.{number}")
    marks = helper.make_tensor_value_info(graph.head(states), TensorProto.FLOAT, ["sentences", 3])
    tokens = helper.make_tensor_value_info("tokens", TensorProto.INT64, ["sentences", "length"])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "critic", [tokens], [marks], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    # Weights in a file of their own are mapped, not copied, which shortens a cold start.
    data = path.with_suffix(".data")
    data.unlink(missing_ok=True)  # onnx would append to it
    onnx.save(model, path, save_as_external_data=True, location=data.name)
    shutil.copymode(path, data)  # onnx makes it private
