"""The two halves of SigLIP as ONNX graphs. Layers have the names that they have in the model's weights."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pipeline.knowledge.transformer import Arithmetic, Graph, Weights

_LAYERS = _HEADS = 12


def save_picture_tower(views: NDArray[np.bool_], weights: Weights, arithmetic: Arithmetic, folder: Path) -> None:
    """It takes one picture, as 1 × patches × their pixels, and gives a vector for each view: a mask of patches."""
    tower = _Tower(weights, "vision_model", arithmetic)
    graph = tower.graph
    kernels, bias = tower.layer("embeddings.patch_embedding")
    x = graph.linear(graph.input("patches"), kernels.reshape(len(kernels), -1), bias, exact=True)
    x = graph.node("Add", x, tower.array("embeddings.position_embedding.weight"))
    x = tower.norm(tower.encoder(x), "post_layernorm")

    # The head pools the patches by attending to them from one learned query.
    matrices, biases = (np.split(tower.array(f"head.attention.in_proj_{part}"), 3) for part in ("weight", "bias"))
    probe = graph.node("Identity", (tower.array("head.probe") @ matrices[0].T + biases[0]).repeat(len(views), axis=1))
    key, value = (graph.linear(x, matrices[part], biases[part], exact=True) for part in (1, 2))
    x = graph.attention(probe, key, value, _HEADS, np.where(views, 0, -1e4).astype(np.float32))
    x = graph.linear(x, *tower.layer("head.attention.out_proj"), exact=True)
    hidden = graph.linear(tower.norm(x, "head.layernorm"), *tower.layer("head.mlp.fc1"), exact=True)
    hidden = graph.linear(graph.node("Gelu", hidden, approximate="tanh"), *tower.layer("head.mlp.fc2"), exact=True)
    graph.save(graph.node("Add", x, hidden), folder)


def save_text_tower(weights: Weights, arithmetic: Arithmetic, folder: Path) -> None:
    """It takes the tokens' embeddings: their table is half of the model, and is better read in place."""
    tower = _Tower(weights, "text_model", arithmetic)
    graph = tower.graph
    x = graph.node("Add", graph.input("tokens"), tower.array("embeddings.position_embedding.weight"))
    last = graph.node("Gather", tower.encoder(x), np.array([-1]), axis=1)
    graph.save(graph.linear(tower.norm(last, "final_layer_norm"), *tower.layer("head"), exact=True), folder)


class _Tower:
    def __init__(self, weights: Weights, name: str, arithmetic: Arithmetic) -> None:
        self.graph = Graph(arithmetic)
        self._weights, self._name = weights, name

    def array(self, name: str) -> NDArray[np.float32]:
        return self._weights[f"{self._name}.{name}"]

    def layer(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.array(f"{name}.weight"), self.array(f"{name}.bias")

    def norm(self, x: str, name: str) -> str:
        return self.graph.node("LayerNormalization", x, *self.layer(name), epsilon=1e-6)

    def encoder(self, x: str) -> str:
        for number in range(_LAYERS):
            name = f"encoder.layers.{number}"
            x = self.graph.node("Add", x, self._attention(self.norm(x, f"{name}.layer_norm1"), f"{name}.self_attn"))
            x = self.graph.node("Add", x, self._mlp(self.norm(x, f"{name}.layer_norm2"), f"{name}.mlp"))
        return x

    def _attention(self, x: str, name: str) -> str:
        query, key, value = (self.graph.linear(x, *self.layer(f"{name}.{part}_proj")) for part in "qkv")
        return self.graph.linear(self.graph.attention(query, key, value, _HEADS), *self.layer(f"{name}.out_proj"))

    def _mlp(self, x: str, name: str) -> str:
        hidden = self.graph.node("Gelu", self.graph.linear(x, *self.layer(f"{name}.fc1")), approximate="tanh")
        return self.graph.linear_by_token(hidden, *self.layer(f"{name}.fc2"))
