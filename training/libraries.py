"""Reads JSON Lines files as a corpus, with no database."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from pipeline.core.corpus import Corpus
from pipeline.core.progress import silent
from pipeline.core.records import PhotoRecord
from pipeline.importers.entries import checked
from pipeline.importers.jsonlines import read_jsonlines
from pipeline.importers.report import ImportReport


def read_library(paths: Iterable[Path]) -> Corpus:
    return Corpus.from_records(record for path in paths for record in _records(path))


def _records(path: Path) -> Iterator[PhotoRecord]:
    for _, found in read_jsonlines(path, ImportReport(str(path)), silent):
        entry = checked(found, lambda warning: None)
        columns = msgspec.structs.asdict(entry) | {"id": entry.key, "tags": entry.tags.splitlines()}
        yield msgspec.convert(columns, PhotoRecord)
