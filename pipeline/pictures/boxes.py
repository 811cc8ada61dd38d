"""The boxes that HEIF and Canon's CR3 files are made of."""

from collections.abc import Iterator
from typing import NamedTuple

_HEADER, _UUID = 8, 16


class Box(NamedTuple):
    kind: bytes  # four letters, or the 16 bytes of a `uuid` box
    start: int  # of its content
    end: int


def boxes(data: bytes | bytearray, start: int = 0, end: int | None = None) -> Iterator[Box]:
    """Those side by side in the range, up to the first that is damaged or runs past it."""
    end = len(data) if end is None else end
    while start + _HEADER <= end:
        size, kind, content = int.from_bytes(data[start : start + 4]), data[start + 4 : start + 8], start + _HEADER
        if size == 1:
            size, content = int.from_bytes(data[content : content + 8]), content + 8
        if kind == b"uuid":
            kind, content = data[content : content + _UUID], content + _UUID
        if not content <= start + size <= end:
            return
        yield Box(bytes(kind), content, start + size)
        start += size
