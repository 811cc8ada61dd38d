"""Fingerprints of a stage's inputs. Its result is stored under that name, so an unchanged stage is skipped."""

import hashlib
import time
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from pipeline.core.corpus import Corpus

PIPELINE = Path(__file__).parent.parent


def digest(*inputs: Any) -> str:
    total = hashlib.sha256()
    for value in inputs:
        content = value.tobytes() if isinstance(value, np.ndarray) else msgspec.msgpack.encode(value)
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:24]


def of_corpus(corpus: Corpus) -> str:
    columns = [getattr(corpus, field.name) for field in fields(corpus) if field.name != "uses"]
    return digest(corpus.uses.indptr, corpus.uses.indices, *columns)


def of_dumps(dumps: list[str]) -> str:
    """A wiki's name may stand for a newer dump each time."""
    states = [Path(dump).stat() if Path(dump).is_file() else None for dump in dumps]
    return digest(dumps, [(state.st_size, state.st_mtime_ns) if state else time.time_ns() for state in states])


@cache
def of_code(*packages: str) -> str:
    """An upgrade changes the code or its weights, and then nothing may be skipped."""
    files = sorted(path for package in packages for path in (PIPELINE / package).rglob("*"))
    return digest(*(path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc"))
