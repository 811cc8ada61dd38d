"""Writing records as JSON Lines or as CSV, a piece at a time."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

import msgspec

from pipeline.core.spreadsheets import TAG_SEPARATOR, guarded

Format = Literal["jsonl", "csv"]
_PIECE = 1000


def encoded(records: Iterable[msgspec.Struct], kind: type[msgspec.Struct], format: Format) -> Iterator[bytes]:
    records = iter(records)
    pieces = iter(lambda: list(islice(records, _PIECE)), [])
    if format == "jsonl":
        yield from (_one_a_line(msgspec.json.Encoder().encode_lines(piece)) for piece in pieces)
    else:
        # Without the byte order mark Excel would not read UTF-8.
        yield b"\xef\xbb\xbf" + _csv([kind.__struct_fields__])
        yield from (_csv(map(_cell, msgspec.structs.astuple(record)) for record in piece) for piece in pieces)


def _one_a_line(data: bytes) -> bytes:
    """JSON allows these characters in strings, but many readers break lines at them."""
    return data.replace("\u2028".encode(), b"\\u2028").replace("\u2029".encode(), b"\\u2029")


def _csv(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        plain = all(isinstance(tag, str) and TAG_SEPARATOR.strip() not in tag and tag[0] not in '"[' for tag in value)
        value = TAG_SEPARATOR.join(value) if plain else json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool):
        return str(value).lower()
    return guarded(value) if isinstance(value, str) else value
