"""LaBSE (Feng et al., 2022), which gives a text and its translations into 109 languages nearly the same vector."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np

from pipeline.core.folders import cached
from pipeline.core.progress import Progress, silent
from pipeline.knowledge.downloads import PretrainedModel
from pipeline.knowledge.siglip import WIDTH, Vectors, cores, unit

LABSE = PretrainedModel(
    "sentence-transformers/LaBSE",
    "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    {"tokenizer.json": 9_621_556, "model.safetensors": 1_883_734_344},
)
_LAYERS = _HEADS = 12
_MOST_TOKENS = 24
_BATCH_TOKENS = 256


class PhraseEncoder:
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        from pipeline.knowledge.transformer import fastest_arithmetic, load_network, map_weights

        self._tokenizer = Tokenizer.from_file(str(LABSE.folder() / "tokenizer.json")).compile()
        weights = map_weights(LABSE.folder() / "model.safetensors")
        self._words = weights["embeddings.word_embeddings.weight"]
        self._positions = (
            weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self._network = load_network(cached(f"{LABSE.name}-{fastest_arithmetic()}-1", _save_graph))

    def encode_all(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        """Texts with the same number of tokens go together, so that none is padded."""
        tokens = [[*ids[:-1][: _MOST_TOKENS - 1], ids[-1]] for ids in map(self._tokens, texts)]
        batches = []
        for length, group in groupby(
            sorted(range(len(texts)), key=lambda at: len(tokens[at])), lambda at: len(tokens[at])
        ):
            rows, size = list(group), _BATCH_TOKENS // length
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]

        def encode(rows: list[int]) -> Vectors:
            ids = np.array([tokens[row] for row in rows])
            return unit(self._network(tokens=self._words[ids] + self._positions[: ids.shape[1]])[:, 0])

        vectors = np.empty((len(texts), WIDTH), np.float32)
        pool = ThreadPoolExecutor(cores())
        try:
            for done, (rows, found) in enumerate(zip(batches, pool.map(encode, batches), strict=True), 1):
                vectors[rows] = found
                progress(done / len(batches))
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)


def _save_graph(folder: Path) -> None:
    """BERT, and its pooling of the first token. It takes embeddings: their table is most of the model."""
    from pipeline.knowledge.transformer import Graph, fastest_arithmetic, map_weights

    weights, graph = map_weights(LABSE.folder() / "model.safetensors"), Graph(fastest_arithmetic())

    def layer(name: str) -> tuple[Vectors, Vectors]:
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def norm(x: str, name: str) -> str:
        return graph.node("LayerNormalization", x, *layer(f"{name}.LayerNorm"), epsilon=1e-12)

    x = norm(graph.input("tokens"), "embeddings")
    for number in range(_LAYERS):
        name = f"encoder.layer.{number}"
        key, value = (graph.linear(x, *layer(f"{name}.attention.self.{part}")) for part in ("key", "value"))
        if number == _LAYERS - 1:  # only the first token is read from here on
            x = graph.node("Gather", x, np.array([0]), axis=1)
        query = graph.linear(x, *layer(f"{name}.attention.self.query"))
        attended = graph.linear(graph.attention(query, key, value, _HEADS), *layer(f"{name}.attention.output.dense"))
        x = norm(graph.node("Add", x, attended), f"{name}.attention.output")
        hidden = graph.node("Gelu", graph.linear(x, *layer(f"{name}.intermediate.dense")))
        x = norm(graph.node("Add", x, graph.linear_by_token(hidden, *layer(f"{name}.output.dense"))), f"{name}.output")
    graph.save(graph.node("Tanh", graph.linear(x, *layer("pooler.dense"), exact=True)), folder)
