"""SigLIP 2 (Tschannen et al., 2025), which turns pictures, and texts in many languages, into vectors of one space.

ONNX Runtime is imported only when an encoder is made, so a site without the model never loads it.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pipeline.core.folders import cached
from pipeline.core.progress import Progress, silent
from pipeline.knowledge.downloads import PretrainedModel

if TYPE_CHECKING:
    from pipeline.knowledge.transformer import Arithmetic, Network

SIGLIP = PretrainedModel(
    "google/siglip2-base-patch16-224",
    "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    {"tokenizer.model": 4_241_003, "model.safetensors": 1_500_800_904},
)
WIDTH = 768
SIDE = 224
_PATCH = 16
_TOKENS = 64
_PADDING, _END = 0, 1
_ACROSS = SIDE // _PATCH
_TILES_ACROSS = 4
VIEWS = 1 + _TILES_ACROSS**2
_GRAPH_VERSION = 3
_MOST_THREADS = 16  # each has working memory of its own

type Vectors = NDArray[np.float32]
"""Of length 1 along the last axis."""


class PictureEncoder:
    """Threads may share it, each with a picture of its own."""

    def __init__(self, arithmetic: Arithmetic | None = None, threads: int = 1) -> None:
        self._network = _network("picture", arithmetic, threads, shared=False)

    def encode(self, picture: Image.Image) -> Vectors:
        """A vector for the whole picture, then one for each tile of a grid, in which small things are not outweighed.

        Takes an upright RGB picture of any shape, which is squeezed into a square as in the model's training.
        """
        pixels = np.asarray(picture.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float32) / 127.5 - 1
        patches = pixels.reshape(_ACROSS, _PATCH, _ACROSS, _PATCH, 3).transpose(0, 2, 4, 1, 3)
        return unit(self._network(patches=patches.reshape(1, _ACROSS**2, -1))[0])


class TextEncoder:
    """A `shared` one is for web processes: it keeps no weights of its own."""

    def __init__(self, arithmetic: Arithmetic | None = None, shared: bool = False) -> None:
        from sentencepiece import SentencePieceProcessor

        from pipeline.knowledge.transformer import map_weights

        folder = SIGLIP.folder()
        self._tokenizer = SentencePieceProcessor(str(folder / "tokenizer.model"))
        self._embeddings = map_weights(folder / "model.safetensors")["text_model.embeddings.token_embedding.weight"]
        self._network = _network("text", arithmetic, min(cores(), 4) if shared else 1, shared)

    def encode(self, text: str) -> Vectors:
        """The model was trained on lower case, with the padding in view."""
        tokens = [*self._tokenizer.encode(text.lower())[: _TOKENS - 1], _END]
        tokens += [_PADDING] * (_TOKENS - len(tokens))
        return unit(self._network(tokens=self._embeddings[tokens][None])[0, 0])

    def encode_all(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        vectors = np.empty((len(texts), WIDTH), np.float32)
        pool = ThreadPoolExecutor(cores())
        try:
            for number, vector in enumerate(pool.map(self.encode, texts)):
                vectors[number] = vector
                progress((number + 1) / len(texts))
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors


def unit(vectors: NDArray[Any]) -> Vectors:
    vectors = vectors.astype(np.float32, copy=False)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)


def to_bytes(vectors: Vectors) -> NDArray[np.int8]:
    """Their directions, in a quarter of the space. `unit` gives them back."""
    return np.rint(vectors * (127 / np.abs(vectors).max(axis=-1, keepdims=True).clip(1e-12))).astype(np.int8)


def cores() -> int:
    return min(os.cpu_count() or 1, _MOST_THREADS)


def _views() -> NDArray[np.bool_]:
    """The patches of each view. Only the head, which pools them, is run for each: the tiles cost little."""
    band = (np.arange(_ACROSS) + 0.5) * _TILES_ACROSS // _ACROSS
    tile = (band[:, None] * _TILES_ACROSS + band).ravel()
    return np.array([tile >= 0, *(tile == number for number in range(VIEWS - 1))])


def _network(tower: Literal["picture", "text"], arithmetic: Arithmetic | None, threads: int, shared: bool) -> Network:
    from pipeline.knowledge.siglip_towers import save_picture_tower, save_text_tower
    from pipeline.knowledge.transformer import fastest_arithmetic, load_network, map_weights

    arithmetic = arithmetic or fastest_arithmetic()
    save = partial(save_picture_tower, _views()) if tower == "picture" else save_text_tower
    write = partial(save, map_weights(SIGLIP.folder() / "model.safetensors"), arithmetic)
    return load_network(cached(f"{SIGLIP.name}-{tower}-{arithmetic}-{_GRAPH_VERSION}", write), threads, shared)
