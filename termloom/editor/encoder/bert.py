"""Turns the weights of a BERT sentence encoder into an 8-bit ONNX graph.

The 8-bit graphs that are published scale a whole batch by one factor, so a text's vector changes
with the texts beside it. This one scales each token by itself: it is nearly as quick, and a text
always gets the same vector. `benchmarks.editor.indexing --only encoder` compares them.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from termloom.errors import RequestError

_RUNTIME = "com.microsoft"
_ZERO = np.array(128, np.uint8)
_STEP = np.array(1 / 127, np.float32)
# Seven bits, because processors without VNNI overflow on eight.
_WEIGHT_LEVELS = 63


class _Graph:
    def __init__(self, weights: dict[str, np.ndarray], epsilon: float) -> None:
        self.weights = {name.removeprefix("bert."): array for name, array in weights.items()}
        self.epsilon = epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def weight(self, name: str) -> np.ndarray:
        return self.weights[name].astype(np.float32, copy=False)

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if isinstance(value, str):
                names.append(value)
            else:
                names.append(f"constant{len(self.constants)}")
                self.constants.append(numpy_helper.from_array(value, names[-1]))
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def quantise(self, value: str) -> tuple[str, str]:
        """Each token's values as bytes, and the factor that restores them."""
        peak = self.node("ReduceMax", self.node("Abs", value), axes=[-1])
        return self.node("QuantizeLinear", self.node("Div", value, peak), _STEP, _ZERO), peak

    def dense(self, quantised: tuple[str, str], layer: str) -> str:
        levels, peak = quantised
        matrix = self.weight(f"{layer}.weight").T
        scales = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _WEIGHT_LEVELS
        product = self.node(
            "MatMulIntegerToFloat",
            levels,
            np.rint(matrix / scales).astype(np.int8),
            _STEP,
            scales,
            _ZERO,
            domain=_RUNTIME,
        )
        return self.node("Add", self.node("Mul", product, peak), self.weight(f"{layer}.bias"))

    def add_and_normalise(self, value: str, residual: str, layer: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", value, residual),
            self.weight(f"{layer}.LayerNorm.weight"),
            self.weight(f"{layer}.LayerNorm.bias"),
            epsilon=self.epsilon,
        )

    def embeddings(self) -> str:
        words = self.weight("embeddings.word_embeddings.weight")
        positions = self.weight("embeddings.position_embeddings.weight")
        positions = positions + self.weight("embeddings.token_type_embeddings.weight")[0]
        length = self.node("Shape", "input_ids", start=1)
        return self.add_and_normalise(
            self.node("Gather", words, "input_ids"),
            self.node("Slice", positions, np.zeros(1, np.int64), length),
            "embeddings",
        )

    def layer(self, value: str, name: str, heads: int) -> str:
        tokens = self.quantise(value)
        parts = [
            self.dense(tokens, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        attended = self.node("MultiHeadAttention", *parts, domain=_RUNTIME, num_heads=heads)
        mixed = self.dense(self.quantise(attended), f"{name}.attention.output.dense")
        value = self.add_and_normalise(mixed, value, f"{name}.attention.output")
        inner = self.dense(self.quantise(value), f"{name}.intermediate.dense")
        inner = self.node("Gelu", inner, domain=_RUNTIME)
        outer = self.dense(self.quantise(inner), f"{name}.output.dense")
        return self.add_and_normalise(outer, value, f"{name}.output")


def convert(folder: Path, target: Path) -> None:
    """Write the graph of the model in `folder`. It takes batches of texts of equal length."""
    config = json.loads((folder / "config.json").read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise RequestError(f"The encoder in {folder} is not a BERT model: export it to ONNX first.")
    graph = _Graph(load_file(folder / "model.safetensors"), config["layer_norm_eps"])
    value = graph.embeddings()
    for layer in range(config["num_hidden_layers"]):
        value = graph.layer(value, f"encoder.layer.{layer}", config["num_attention_heads"])
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
            [helper.make_tensor_value_info(value, TensorProto.FLOAT, None)],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=9,
    )
    # The runtime maps external weights instead of reading them, so a large vocabulary is free.
    onnx.save(model, target, save_as_external_data=True, location="weights.bin")
