"""Naming a piece of work after its inputs, so that it is not done twice."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np


def digest(*inputs: Any) -> str:
    """A `Path` among them counts as changed when its size or its time has."""
    total = hashlib.sha256()
    for value in inputs:
        content = value.tobytes() if isinstance(value, np.ndarray) else msgspec.msgpack.encode(value, enc_hook=_state)
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:24]


def _state(path: Path) -> tuple[bytes, int, int]:
    state = path.stat()
    return bytes(path.resolve()), state.st_size, state.st_mtime_ns
