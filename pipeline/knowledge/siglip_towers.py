"""The two halves of SigLIP as ONNX graphs. Layers have the names that they have in the model's weights.

A few of the channels between layers are huge, and rounding to 8 bits would flatten the rest. So those values are kept
in a rotated basis, in which all channels are alike. The rotation is folded into the weights, and costs no time.
"""

from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct, idct

from pipeline.knowledge.transformer import Arithmetic, Graph, Weights

_LAYERS = _HEADS = 12

Layer = tuple[NDArray[np.float32], NDArray[np.float32]]
"""Its weights, as outputs × inputs, and its bias."""


def save_picture_tower(views: NDArray[np.bool_], weights: Weights, arithmetic: Arithmetic, folder: Path) -> None:
    """It takes one picture, as 1 × patches × their pixels, and gives a vector for each view: a mask of patches."""
    tower = _Tower(weights, "vision_model", arithmetic)
    graph = tower.graph
    kernels, bias = tower.layer("embeddings.patch_embedding")
    x = graph.linear(graph.input("patches"), *_rotating((kernels.reshape(len(kernels), -1), bias)), exact=True)
    x = tower.normalised(tower.encoder(x))

    # The head pools the patches by attending to them from one learned query.
    matrices, biases = (np.split(tower.array(f"head.attention.in_proj_{part}"), 3) for part in ("weight", "bias"))
    probe = graph.node("Identity", (tower.array("head.probe") @ matrices[0].T + biases[0]).repeat(len(views), axis=1))
    key = graph.linear(x, *tower.after("post_layernorm", (matrices[1], biases[1])), exact=True)
    value = graph.linear(x, *tower.after("post_layernorm", (matrices[2], biases[2])))
    x = graph.attention(probe, key, value, _HEADS, np.where(views, 0, -1e4).astype(np.float32))
    x = graph.linear(x, *tower.layer("head.attention.out_proj"), exact=True)
    hidden = graph.linear(
        tower.normalised(x), *_scaled(*map(tower.layer, ("head.layernorm", "head.mlp.fc1"))), exact=True
    )
    hidden = graph.linear(graph.gelu(hidden), *tower.layer("head.mlp.fc2"), exact=True)
    graph.save(graph.node("Add", x, hidden), folder)


def save_text_tower(weights: Weights, arithmetic: Arithmetic, folder: Path) -> None:
    """It takes the tokens' embeddings: their table is half of the model, and is better read in place."""
    tower = _Tower(weights, "text_model", arithmetic)
    graph = tower.graph
    x = graph.node("MatMul", graph.input("tokens"), _rotated(np.eye(tower.width, dtype=np.float32)))
    last = tower.normalised(graph.node("Gather", tower.encoder(x), np.array([-1]), axis=1))
    graph.save(graph.linear(last, *tower.after("final_layer_norm", tower.layer("head")), exact=True), folder)


class _Tower:
    def __init__(self, weights: Weights, name: str, arithmetic: Arithmetic) -> None:
        self.graph = Graph(arithmetic)
        self._weights, self._name = weights, name
        self._positions = self.array("embeddings.position_embedding.weight")
        self.width = self._positions.shape[1]

    def array(self, name: str) -> NDArray[np.float32]:
        return self._weights[f"{self._name}.{name}"]

    def layer(self, name: str) -> Layer:
        return self.array(f"{name}.weight"), self.array(f"{name}.bias")

    def normalised(self, x: str) -> str:
        """A layer norm without its scale and shift, which go into the next layer."""
        return self.graph.node("LayerNormalization", x, np.ones(self.width, np.float32), epsilon=1e-6)

    def after(self, norm: str, layer: Layer) -> Layer:
        """The layer as it must be to take rotated values that are only `normalised`."""
        weight, bias = _scaled(self.layer(norm), layer)
        return _rotated(weight), bias

    def encoder(self, x: str) -> str:
        """Takes and gives rotated values."""
        x = self.graph.node("Add", x, _rotated(self._positions))
        for number in range(_LAYERS):
            for block in (self._attention, self._mlp):
                x = self.graph.node("Add", x, block(self.normalised(x), f"encoder.layers.{number}"))
        return x

    def _attention(self, x: str, name: str) -> str:
        layers = (self.after(f"{name}.layer_norm1", self.layer(f"{name}.self_attn.{part}_proj")) for part in "qkv")
        query, key, value = (self.graph.linear(x, *layer) for layer in layers)
        x = self.graph.attention(query, key, value, _HEADS)
        return self.graph.linear(x, *_rotating(self.layer(f"{name}.self_attn.out_proj")))

    def _mlp(self, x: str, name: str) -> str:
        # The first block scales a few faint channels far up, and its rounding errors alone outweigh all others.
        layer = self.after(f"{name}.layer_norm2", self.layer(f"{name}.mlp.fc1"))
        hidden = self.graph.linear(x, *layer, exact=name.endswith(".0"))
        return self.graph.linear_by_token(self.graph.gelu(hidden), *_rotating(self.layer(f"{name}.mlp.fc2")))


def _scaled(norm: Layer, layer: Layer) -> Layer:
    (scale, shift), (weight, bias) = norm, layer
    return weight * scale, bias + weight @ shift


def _rotating(layer: Layer) -> Layer:
    """The layer as it must be to give rotated values."""
    return _rotated(layer[0].T).T, _rotated(layer[1])


def _rotated(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """Flips the signs of random frequencies along the last axis. Means and lengths stay, as a layer norm needs."""
    signs = np.array([1, *Random(0).choices([-1, 1], k=values.shape[-1] - 1)], np.float32)
    return np.asarray(idct(signs * dct(values, norm="ortho"), norm="ortho"), np.float32)
