"""The vectors that a model gave to texts, kept on disk so that each text is embedded once."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import msgspec
import numpy as np

from pipeline.core.folders import atomic
from pipeline.core.progress import Progress, silent
from pipeline.knowledge.siglip import WIDTH, Vectors


class Encoder(Protocol):
    def encode_all(self, texts: Sequence[str], progress: Progress = silent) -> Vectors: ...


class TextVectors:
    def __init__(self, file: Path, load_encoder: Callable[[], Encoder]) -> None:
        self._file, self._load_encoder = file, load_encoder
        try:
            texts, data = msgspec.msgpack.decode(file.read_bytes(), type=tuple[list[str], bytes])
        except FileNotFoundError, msgspec.DecodeError:
            texts, data = [], b""
        self._rows = {text: row for row, text in enumerate(texts)}
        self._vectors = np.frombuffer(data, "<f2").reshape(-1, WIDTH)

    def of(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        if new := [text for text in dict.fromkeys(texts) if text not in self._rows]:
            self._vectors = np.vstack([self._vectors, self._load_encoder().encode_all(new, progress).astype("<f2")])
            self._rows |= {text: row for row, text in enumerate(new, len(self._rows))}
            with atomic(self._file) as partial:
                partial.write_bytes(msgspec.msgpack.encode((list(self._rows), self._vectors.tobytes())))
        return self._vectors[[self._rows[text] for text in texts]].astype(np.float32)
