"""Reading a file line by line, compressed or not, in bounded memory."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress
from pipeline.core.reasons import because, cause_of
from pipeline.importers.encodings import decoded
from pipeline.importers.report import ImportReport

MAX_LINE = 8 * 2**20
MAX_WHOLE = 256 * 2**20
# Text shrinks about tenfold, and zip bombs a thousandfold.
MAX_EXPANSION = 500
ANY_EXPANSION_BELOW = 64 * 2**20
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError)
COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_CHUNK = 2**18
_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def plain_suffix(path: Path) -> str:
    """`.jsonl` for `photos.JSONL.gz`."""
    return (Path(path.stem) if path.suffix.lower() in COMPRESSED else path).suffix.lower()


def is_bomb(packed: int, unpacked: int) -> bool:
    return unpacked > max(ANY_EXPANSION_BELOW, MAX_EXPANSION * packed)


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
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
            raise ClassTagError(
                because("{path} is damaged: {error}.", path=str(path), error=cause_of(error))
            ) from error
    if len(data) > limit:
        raise ClassTagError(
            because(
                "{path} holds more than {size} MB. Split it, or save it as JSON Lines.",
                path=str(path),
                size=limit // 2**20,
            )
        )
    return data


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


def head_text(path: Path) -> str:
    """The start of the content as text, less any character that was cut in two."""
    start = head(path)
    return decoded(start if start.startswith(_UTF16) else start.rpartition(b"\n")[0] or start)


def lines(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers. A damaged file gives all that comes before the damage."""
    size, number, total, reported = path.stat().st_size or 1, 0, 0, 0
    # Windows PowerShell writes UTF-16.
    encoding = "utf-16" if head(path, 2) in _UTF16 else "utf-8"
    with unpacked(path) as (raw, content), TextIOWrapper(content, encoding, "surrogateescape") as text:
        try:
            continued = False
            for line in iter(partial(text.readline, MAX_LINE), ""):
                too_long = len(line) == MAX_LINE and line[-1] != "\n"
                if not continued:
                    number += 1
                    if too_long:
                        report.skip(path, because("the line is longer than {size} MB", size=MAX_LINE // 2**20), number)
                    elif not line.isspace():
                        yield number, line.rstrip("\n").encode(errors="surrogateescape")
                continued, total = too_long, total + len(line)
                if total - reported > _CHUNK:
                    reported = total
                    if is_bomb(size, total):
                        raise OSError(because("it unpacks to more than {most} times its size", most=MAX_EXPANSION))
                    progress(min(raw.tell() / size, 1))
        except (*DAMAGE, UnicodeError) as error:
            report.skip(
                path, because("the rest of the file cannot be read: {error}", error=cause_of(error)), number + 1
            )
