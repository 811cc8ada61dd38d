"""JSON Lines: one photo a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from pipeline.errors import ClassTagError
from pipeline.importers.entries import Found
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.streams import head, lines, read_bytes
from pipeline.progress import Progress

_decode = msgspec.json.Decoder(Found, strict=False).decode


def read_jsonlines(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, Found]]:
    for number, line in lines(path, report, progress):
        try:
            yield number, parse_line(line)
        except BadRecord as error:
            report.skip(path, error, number)


def read_json(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, Found]]:
    """A `.json` file may hold the same records as one list, which are then numbered in place of lines."""
    if not head(path).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"["):
        yield from read_jsonlines(path, report, progress)
        return
    try:
        items = loads(read_bytes(path))
    except BadRecord as error:
        raise ClassTagError(f"{path} is {error}.") from error
    for number, item in enumerate(items, 1):
        progress(number / len(items))
        try:
            yield number, _found(item)
        except BadRecord as error:
            report.skip(path, f"record {number}: {error}")


def parse_line(line: bytes) -> Found:
    try:
        return _decode(line)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return _found(loads(line))


def loads(data: bytes) -> Any:
    """Python's own parser is slower, but takes what many programs write: NaN, a byte order mark, half an emoji."""
    try:
        return json.loads(data)
    except UnicodeError as error:
        raise BadRecord("not UTF-8, which JSON must be") from error
    except json.JSONDecodeError as error:
        raise BadRecord(f"not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}") from error
    except (ValueError, RecursionError) as error:
        raise BadRecord("nested too deeply, or holds an endless number") from error


def _found(item: Any) -> Found:
    try:
        return msgspec.convert(item, Found, strict=False)
    except (msgspec.ValidationError, ValueError) as error:
        raise BadRecord(f"not a photo: {error}") from error
