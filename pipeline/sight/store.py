"""The vectors of the library's pictures: one file for each batch, so that a run may stop anywhere and lose little."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pipeline.core.folders import atomic, data_folder
from pipeline.knowledge.siglip import SIGLIP, VIEWS
from pipeline.sight.evidence import Evidence, version, weigh

type Keys = NDArray[np.int64]
"""Each stands for one state of one photo's picture."""

_DAMAGED = (OSError, ValueError, KeyError, EOFError, BadZipFile)


class Batch(NamedTuple):
    keys: Keys
    looks: NDArray[np.int8]  # the vectors of the whole pictures
    evidence: Evidence


def vectors_folder() -> Path:
    return data_folder() / "vectors" / f"{SIGLIP.name}-{VIEWS}"


def add_batch(keys: ArrayLike, views: NDArray[np.int8]) -> None:
    file = vectors_folder() / f"{secrets.token_hex(8)}.views"
    _write(file, keys=np.asarray(keys, np.int64), views=views)
    _weighed(file)


def note_skipped(keys: ArrayLike) -> None:
    _write(vectors_folder() / f"{secrets.token_hex(8)}.skipped", keys=np.asarray(keys, np.int64))


def forget_skipped() -> None:
    """So that they are tried again."""
    for file in vectors_folder().glob("*.skipped"):
        file.unlink()


def handled_keys() -> Keys:
    """Of the pictures that have been embedded or skipped."""
    files = [*vectors_folder().glob("*.views"), *vectors_folder().glob("*.skipped")]
    return np.concatenate([np.empty(0, np.int64), *(keys for file in files for keys in _read(file, "keys"))])


def batches() -> Iterator[Batch]:
    return filter(None, map(_weighed, sorted(vectors_folder().glob("*.views"))))


def keep_only(current: ArrayLike) -> None:
    """Delete the vectors of pictures that have changed or gone. Call it only while nothing else is writing."""
    wanted = np.sort(np.append(np.asarray(current, np.int64), np.iinfo(np.int64).max))
    for file in list(vectors_folder().glob("*.views")):
        for keys in _read(file, "keys"):
            if not (kept := wanted[wanted.searchsorted(keys)] == keys).all():
                for views in _read(file, "views") if kept.any() else ():
                    add_batch(keys[kept], views[kept])
                _delete(file)


def read_questions() -> dict[str, NDArray[np.int8]]:
    """The vectors of the library's own concepts."""
    arrays = _read(vectors_folder() / "questions", "questions", "vectors")
    return dict(zip(arrays[0].tolist(), arrays[1], strict=True)) if arrays else {}


def write_questions(vectors: dict[str, NDArray[np.int8]]) -> None:
    _write(vectors_folder() / "questions", questions=list(vectors), vectors=list(vectors.values()))


def _weighed(file: Path) -> Batch | None:
    """The evidence is kept beside the vectors, and is made from them again when a release changes the things."""
    cache = file.with_suffix(f".{version()}")
    if arrays := _read(cache, "keys", "looks", *Evidence._fields):
        return Batch(arrays[0], arrays[1], Evidence(*arrays[2:]))
    if not (arrays := _read(file, "keys", "views")):
        return None
    batch = Batch(arrays[0], arrays[1][:, 0], weigh(arrays[1]))
    _write(cache, keys=batch.keys, looks=batch.looks, **batch.evidence._asdict())
    return batch


def _read(file: Path, *names: str) -> list[NDArray[Any]]:
    """Nothing if the file is missing or damaged. It is then deleted, and so made again."""
    with suppress(*_DAMAGED), file.open("rb") as opened, np.load(opened) as arrays:
        return [arrays[name] for name in names]
    file.unlink(missing_ok=True)
    return []


def _write(file: Path, **arrays: Any) -> None:
    with atomic(file) as path, path.open("wb") as opened:
        np.savez(opened, **arrays)


def _delete(file: Path) -> None:
    for each in list(file.parent.glob(f"{file.stem}.*")):
        each.unlink()
