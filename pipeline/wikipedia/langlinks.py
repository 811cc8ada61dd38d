"""A wiki's `langlinks.sql.gz`: since 2013 the interlanguage links are there, and no longer in the pages' text."""

import gzip
import re
import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.wikipedia.dumps import damaged

_SCHEMA = pa.schema({"id": pa.int64(), "english": pa.string()})
_ENGLISH_ROW = re.compile(r"\((\d{1,18}),'en','((?:[^'\\]|\\.){1,255}+)'\)")
_ESCAPE = re.compile(r"\\(.)")
_CHARACTERS_AT_ONCE = 1 << 24
_HEADER = 1 << 16


def is_langlinks(path: Path) -> bool:
    return path.name.endswith("langlinks.sql.gz")


def check_langlinks(path: Path) -> None:
    """Raises `ClassTagError` unless the file begins as a dump of that table does."""
    try:
        with gzip.open(path) as file:
            start = file.read(_HEADER)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged(path, error) from error
    if b"langlinks" not in start:
        raise ClassTagError(because("{path} is not a dump of the table of interlanguage links.", path=str(path)))


def extract_langlinks(path: Path, target: Path, progress: Progress) -> None:
    """Write each page's id with its English title."""
    with (
        atomic(target) as partial,
        pq.ParquetWriter(partial, _SCHEMA) as writer,
        path.open("rb") as packed,
        gzip.open(packed, "rt", encoding="utf-8", errors="replace") as file,
    ):
        try:
            while lines := file.readlines(_CHARACTERS_AT_ONCE):
                rows = _ENGLISH_ROW.findall("".join(lines))
                titles = [_ESCAPE.sub(r"\1", title) for _, title in rows]
                writer.write(pa.table([[int(page) for page, _ in rows], titles], _SCHEMA))
                progress(packed.tell() / path.stat().st_size)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise damaged(path, error) from error
