"""Reading a file line by line, compressed or not, in bounded memory."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress
from pipeline.importers.report import ImportReport

MAX_LINE = 8 * 2**20
MAX_WHOLE = 256 * 2**20
# Text shrinks about tenfold, and zip bombs a thousandfold.
MAX_EXPANSION = 500
ANY_EXPANSION_BELOW = 64 * 2**20
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError)
COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_CHUNK = 2**18


def plain_suffix(path: Path) -> str:
    """`.jsonl` for `photos.JSONL.gz`."""
    return (Path(path.stem) if path.suffix.lower() in COMPRESSED else path).suffix.lower()


def is_bomb(packed: int, unpacked: int) -> bool:
    return unpacked > max(ANY_EXPANSION_BELOW, MAX_EXPANSION * packed)


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[BufferedIOBase, BufferedIOBase]]:
    """The file as it is on disk, whose position tells the progress, and its content."""
    with path.open("rb") as raw:
        yield raw, COMPRESSED.get(path.suffix.lower(), lambda file: file)(raw)


def head(path: Path, size: int = 2**16) -> bytes:
    """The start of the content; nothing if it is damaged, which its reader will report."""
    with unpacked(path) as (_, content):
        try:
            return content.read(size)
        except DAMAGE:
            return b""


def read_bytes(path: Path) -> bytes:
    """For formats that must be read whole."""
    limit = min(MAX_WHOLE, max(ANY_EXPANSION_BELOW, MAX_EXPANSION * path.stat().st_size))
    with unpacked(path) as (_, content):
        try:
            data = content.read(limit + 1)
        except DAMAGE as error:
            raise ClassTagError(f"{path} is damaged: {error}.") from error
    if len(data) > limit:
        raise ClassTagError(f"{path} holds more than {limit // 2**20} MB. Split it, or save it as JSON Lines.")
    return data


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


def decoded(data: bytes) -> str:
    """By its byte order mark, or else in the first encoding that fits: statistics would misread lists of tags."""
    from bs4 import UnicodeDammit

    if not data:  # which it would complain of on the console
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def lines(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers. A damaged file gives all that comes before the damage."""
    size, number, rest, total = path.stat().st_size or 1, 0, b"", 0
    with unpacked(path) as (raw, content):
        try:
            for chunk in iter(partial(content.read1, _CHUNK), b""):
                *whole, last = chunk.split(b"\n")
                for line in whole:
                    number, line, rest = number + 1, rest + line, b""
                    if len(line) > MAX_LINE:
                        report.skip(path, f"the line is longer than {MAX_LINE // 2**20} MB", number)
                    elif line and not line.isspace():
                        yield number, line
                if len(rest) <= MAX_LINE:
                    rest += last
                total += len(chunk)
                if is_bomb(size, total):
                    raise OSError(f"it unpacks to more than {MAX_EXPANSION} times its size")
                progress(min(raw.tell() / size, 1))
        except DAMAGE as error:
            report.skip(path, f"the rest of the file cannot be read: {error}", number + 1)
            return
    if len(rest) > MAX_LINE:
        report.skip(path, f"the line is longer than {MAX_LINE // 2**20} MB", number + 1)
    elif rest.strip():
        yield number + 1, rest
