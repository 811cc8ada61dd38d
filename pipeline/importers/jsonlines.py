"""JSON Lines: one photo a line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from pipeline.core.progress import Progress
from pipeline.importers.decoding import converted, loads
from pipeline.importers.entries import Found
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.streams import head, lines, read_bytes

_LIST = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*\{")
_decode = msgspec.json.Decoder(Found, strict=False).decode


def read_jsonlines(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, Found]]:
    """The same records may also come as one JSON list, and are then numbered in place of lines."""
    listed = _as_one_list(path)
    for number, line in lines(path, report, progress) if listed is None else enumerate(listed, 1):
        try:
            yield number, parse_line(line) if listed is None else converted(line, Found)
        except BadRecord as error:
            report.skip(path, error, number)


def _as_one_list(path: Path) -> list[Any] | None:
    if not _LIST.match(head(path)):
        return None
    try:
        return loads(read_bytes(path))
    except BadRecord:  # then it is lines, of which the first is faulty
        return None


def parse_line(line: bytes) -> Found:
    try:
        return _decode(line)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return converted(loads(line), Found)
