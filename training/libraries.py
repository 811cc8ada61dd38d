"""Reads JSON Lines files as a corpus, with no database. They must be clean, as `classtag export photos` writes them."""

import gzip
from collections.abc import Iterable
from pathlib import Path

import msgspec

from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord


def read_library(paths: Iterable[Path]) -> Corpus:
    return Corpus.from_records(record for path in paths for record in read_photos(path))


def read_photos(path: Path) -> list[PhotoRecord]:
    lines = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return msgspec.json.Decoder(PhotoRecord).decode_lines(lines)
