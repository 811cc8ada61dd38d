"""A dataclass as a folder with a file for each field, for the large results of a stage."""

from pathlib import Path
from typing import Any, get_type_hints
from zipfile import BadZipFile

import msgspec
import numpy as np
from scipy.sparse import csr_array, load_npz, save_npz

from pipeline.core.folders import atomic


def save_fields(value: Any, target: Path) -> None:
    with atomic(target) as folder:
        folder.mkdir()
        for name in value.__dataclass_fields__:
            field = getattr(value, name)
            if isinstance(field, csr_array):
                save_npz(folder / f"{name}.npz", field, compressed=False)
            elif isinstance(field, np.ndarray):
                np.savez(folder / f"{name}.npz", field)  # unlike `save`, with a checksum
            else:
                (folder / f"{name}.msgpack").write_bytes(msgspec.msgpack.encode(field))


def load_fields[T](kind: type[T], folder: Path) -> T | None:
    """None if it is missing or damaged: it can be made again."""
    try:
        return kind(**{name: _load(folder / name, hint) for name, hint in get_type_hints(kind).items()})
    except OSError, ValueError, EOFError, BadZipFile, msgspec.DecodeError:
        return None


def _load(path: Path, hint: Any) -> Any:
    if not (packed := path.with_suffix(".npz")).exists():
        return msgspec.msgpack.decode(path.with_suffix(".msgpack").read_bytes(), type=hint)
    if hint is csr_array:
        return load_npz(packed)
    with np.load(packed) as arrays:
        return arrays["arr_0"]
