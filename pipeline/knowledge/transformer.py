"""Transformer layers as an ONNX graph, built straight from a model's weights so that PyTorch is never needed."""

import json
import os
from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np
import onnxruntime as ort
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper

Weights = Mapping[str, NDArray[np.float32]]
Network = Callable[..., NDArray[np.float32]]
"""Takes the graph's inputs by name. Threads may call it at once."""

_ORT = "com.microsoft"
_PAGE = 2**16


class Arithmetic(StrEnum):
    INT8 = auto()
    INT7 = auto()  # weights of 7 bits, so that two products always fit in 16
    FLOAT32 = auto()


def map_weights(file: Path) -> Weights:
    """The float32 tensors of a safetensors file. That format's own library would copy them into memory."""
    data = np.memmap(file, np.uint8, "r")
    start = 8 + int(data[:8].view("<u8")[0])
    return {
        name: np.asarray(data[start:][slice(*tensor["data_offsets"])]).view("<f4").reshape(tensor["shape"])
        for name, tensor in json.loads(data[8:start].tobytes()).items()
        if tensor.get("dtype") == "F32"
    }


class Graph:
    """Values are named by strings. Between layers they have the shape batch × tokens × width."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self._nodes: list[NodeProto] = []
        self._inputs: list[str] = []
        self._arrays: dict[str, NDArray[Any]] = {}

    def input(self, name: str) -> str:
        self._inputs.append(name)
        return name

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"value{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def linear(self, x: str, weight: NDArray[np.float32], bias: NDArray[np.float32], exact: bool = False) -> str:
        """`weight` is outputs × inputs, as PyTorch stores it. An `exact` layer stays in float32."""
        if exact or self.arithmetic == Arithmetic.FLOAT32:
            return self.node("Add", self.node("MatMul", x, weight.T), bias)
        scale = np.abs(weight).max(axis=1).clip(1e-12) / (127 if self.arithmetic == Arithmetic.INT8 else 63)
        rounded = np.rint(weight / scale[:, None]).astype(np.int8).T
        return self.node("DynamicQuantizeMatMul", x, rounded, scale, "", bias, domain=_ORT)

    def linear_by_token(self, x: str, weight: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """For inputs after a GELU. A few tokens are huge there, and one int8 scale for all would flatten the rest."""
        if self.arithmetic == Arithmetic.FLOAT32:
            return self.linear(x, weight, bias)
        peak = self.node("Max", self.node("ReduceMax", x, np.array([-1])), np.array(0.2, np.float32))
        product = self.linear(self.node("Div", x, peak), weight, np.zeros_like(bias))
        return self.node("Add", self.node("Mul", product, peak), bias)

    def gelu(self, x: str) -> str:
        return self.node("Gelu", x, approximate="tanh")

    def attention(self, query: str, key: str, value: str, heads: int, bias: NDArray[np.float32] | None = None) -> str:
        """`bias` is queries × keys, and is added to the scores."""
        optional = () if bias is None else ("", "", bias[None, None])
        return self.node("MultiHeadAttention", query, key, value, *optional, num_heads=heads, domain=_ORT)

    def save(self, output: str, folder: Path) -> None:
        """Large arrays go into a file of their own, which ONNX Runtime maps into memory."""
        folder.mkdir()
        graph = helper.make_graph(
            self._nodes,
            "network",
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in self._inputs],
            [helper.make_empty_tensor_value_info(output)],
        )
        with (folder / "weights").open("wb") as file:
            graph.initializer.extend(_tensor(name, array, file) for name, array in self._arrays.items())
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_ORT, 1)]
        model = helper.make_model(graph, ir_version=9, opset_imports=versions)
        (folder / "graph.onnx").write_bytes(model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._arrays)}"
        self._arrays[name] = array
        return name


def _tensor(name: str, array: NDArray[Any], file: BinaryIO) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    if array.nbytes < _PAGE:
        tensor.raw_data = array.tobytes()
        return tensor
    offset = file.seek(-file.tell() % _PAGE, os.SEEK_CUR)
    tensor.data_location = TensorProto.EXTERNAL
    for key, value in {"location": "weights", "offset": offset, "length": file.write(array.tobytes())}.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor


def load_network(folder: Path, threads: int = 1, shared: bool = False) -> Network:
    """A `shared` network is a little slower, but reads the saved weights in place: all processes use one copy."""
    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.disable_prepacking", str(int(shared)))
    session = ort.InferenceSession(folder / "graph.onnx", options, providers=["CPUExecutionProvider"])
    return lambda **inputs: session.run(None, inputs)[0]


@cache
def fastest_arithmetic() -> Arithmetic:
    """Processors without int8 instructions add pairs of products in 16 bits and silently clip them, so try a sum."""
    return next(arithmetic for arithmetic in Arithmetic if _adds_up(arithmetic))


def _adds_up(arithmetic: Arithmetic) -> bool:
    graph = Graph(arithmetic)
    ones = np.ones((64, 256), np.float32)
    with TemporaryDirectory() as scratch:
        graph.save(graph.linear(graph.input("x"), ones, np.zeros(64, np.float32)), Path(scratch, "trial"))
        return np.allclose(load_network(Path(scratch, "trial"))(x=ones), 256, rtol=0.01)
