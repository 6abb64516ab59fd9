"""Make an ONNX graph of a BERT encoder from its weights, so that it runs without PyTorch.

The weights are rounded to 8 bits, which makes the file a quarter of the size and a turn about three times as fast. The
graph takes one unpadded text. Layer N's output is named `layer.N`.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_FUSED = "com.microsoft"  # ONNX Runtime's own operators
_WIDEST, _WIDEST_FACTOR = 127, 63  # with wider factors, sums overflow on processors that lack VNNI
_IR_VERSION = 8


def bert_graph(config_path: Path, weights_path: Path) -> bytes:
    config = json.loads(config_path.read_text(encoding="utf-8"))
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError("it is not a BERT model")
    with safe_open(weights_path, "numpy") as weights:
        graph = _Graph(weights, config)
        states = graph.embeddings("input_ids")
        for number in range(config["num_hidden_layers"]):
            states = graph.layer(states, number)
    inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
    outputs = [helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "tokens", config["hidden_size"]])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=_IR_VERSION,
    )
    return bytes(model.SerializeToString())


class _Graph:
    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weight, self._config = weights.get_tensor, config
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def embeddings(self, ids: str) -> str:
        table, scales = _rounded(self._weight("embeddings.word_embeddings.weight"), _WIDEST)
        rows = self._node("Cast", self._node("Gather", table, ids), to=TensorProto.FLOAT)
        words = self._node("Mul", rows, self._node("Gather", scales[:, None], ids))
        kind = self._weight("embeddings.token_type_embeddings.weight")[0]
        places = self._weight("embeddings.position_embeddings.weight") + kind
        used = self._node("Slice", places, np.zeros(1, np.int64), self._node("Shape", ids, start=1))
        return self._normed(words, used, "embeddings.LayerNorm")

    def layer(self, states: str, number: int) -> str:
        name, heads = f"encoder.layer.{number}", self._config["num_attention_heads"]
        parts = [self._dense(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = self._node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=heads)
        attended = self._dense(mixed, f"{name}.attention.output.dense")
        states = self._normed(states, attended, f"{name}.attention.output.LayerNorm")
        wide = self._node("Gelu", self._dense(states, f"{name}.intermediate.dense"), domain=_FUSED)
        narrow = self._dense(wide, f"{name}.output.dense")
        return self._normed(states, narrow, f"{name}.output.LayerNorm", f"layer.{number}")

    def _dense(self, states: str, name: str) -> str:
        matrix, scales = _rounded(self._weight(f"{name}.weight"), _WIDEST_FACTOR)
        bias = self._weight(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", states, matrix.T, scales, "", bias, domain=_FUSED)

    def _normed(self, first: str, second: str, name: str, output: str = "") -> str:
        gain, bias, epsilon = (
            self._weight(f"{name}.weight"),
            self._weight(f"{name}.bias"),
            self._config["layer_norm_eps"],
        )
        return self._node(
            "LayerNormalization", self._node("Add", first, second), gain, bias, output=output, epsilon=epsilon
        )

    def _node(self, kind: str, *inputs: str | NDArray[Any], output: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = output or f"value.{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant.{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name


def _rounded(matrix: NDArray[np.float32], widest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row as small integers, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12).astype(np.float32) / widest
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales
