"""Fingerprints of a stage's inputs. Its result is stored under that name, so an unchanged stage is skipped."""

import hashlib
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from pipeline.corpus import Corpus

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
    files = [Path(dump) for dump in dumps if Path(dump).is_file()]
    return digest(dumps, [(file.stat().st_size, file.stat().st_mtime_ns) for file in files])


@cache
def of_code(*packages: str) -> str:
    """An upgrade changes the code or its weights, and then nothing may be skipped."""
    files = sorted(path for package in packages for path in (PIPELINE / package).rglob("*"))
    return digest(*(path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc"))
