"""JSON Lines: one photo a line."""

import json
from collections.abc import Iterator
from pathlib import Path

import msgspec

from pipeline.importers.entries import Found
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.streams import lines
from pipeline.progress import Progress

_decode = msgspec.json.Decoder(Found, strict=False).decode


def read_jsonlines(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, Found]]:
    for number, line in lines(path, report, progress):
        try:
            yield number, parse_line(line)
        except BadRecord as error:
            report.skip(path, error, number)


def parse_line(line: bytes) -> Found:
    try:
        return _decode(line)
    except (ValueError, RecursionError, msgspec.DecodeError):
        pass
    # Python's own parser is slower, but takes what many programs write: NaN, a byte order mark, half an emoji.
    try:
        return msgspec.convert(json.loads(line), Found, strict=False)
    except msgspec.ValidationError as error:
        raise BadRecord(f"not a photo: {error}") from error
    except UnicodeError as error:
        raise BadRecord("not UTF-8, which JSON Lines must be") from error
    except json.JSONDecodeError as error:
        raise BadRecord(f"not JSON: {error.msg.removesuffix(' at')} at column {error.pos + 1}") from error
    except (ValueError, RecursionError) as error:
        raise BadRecord("its JSON is nested too deeply, or holds an endless number") from error
