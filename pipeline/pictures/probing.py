"""What an import needs to know of a picture, short of decoding it."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import IO

from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin

from pipeline.pictures.originals import NoPicture, opened
from pipeline.pictures.raw import is_raw

_TAIL = 8192
SIDEWAYS = (5, 6, 7, 8)
_END_OF_JPEG = b"\xff\xd9"
PNG_SIGNATURE = 8


@dataclass(frozen=True)
class Probe:
    image: Image.Image  # open, and not decoded
    path: Path
    width: int  # upright; 0 for a raw file with no preview
    height: int
    start: int  # where the pixels begin; 0 if that is not known
    fingerprint: str
    whole: bool  # as far as can be told


def stamp(*files: os.stat_result) -> str:
    """Changes when any of the files does."""
    return " ".join([f"{file.st_size}@{file.st_mtime_ns}" for file in files])


@contextmanager
def probed(path: Path) -> Iterator[Probe]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises on some errors)
        raise NoPicture("there is no such file")
    with opened(path) as image, path.open("rb") as file:
        start, whole = 0, True
        if isinstance(image, JpegImagePlugin.JpegImageFile) and image.fp and not is_raw(path.name):
            start = image.fp.tell()
            whole = _jpeg_ends(file, start)
        elif isinstance(image, PngImagePlugin.PngImageFile):
            start, whole = image.tile[0].offset, read_late_chunks(image, file)
        width, height = image.size[::-1] if orientation(image) in SIDEWAYS else image.size
        yield Probe(image, path, width, height, start, fingerprint(file, start), whole)


def fingerprint(file: IO[bytes], start: int = 0) -> str:
    """Hashes the end of the pixels, which begin at `start`: editing a JPEG's keywords leaves it as it is."""
    return blake2b(_tail(file, start), digest_size=8).hexdigest()


def exif_of(image: Image.Image) -> Image.Exif:
    # A PNG's own method would decode it, in search of the chunks that `probed` has already read.
    return Image.Image.getexif(image)


def orientation(image: Image.Image) -> int:
    """As EXIF numbers it. Pillow gives a TIFF upright."""
    with suppress(Exception):  # damaged EXIF does not spoil the picture
        return 1 if image.format == "TIFF" else int(exif_of(image)[ExifTags.Base.Orientation])
    return 1


def _tail(file: IO[bytes], start: int) -> bytes:
    file.seek(max(start, file.seek(0, os.SEEK_END) - _TAIL))
    return file.read()


def _jpeg_ends(file: IO[bytes], start: int) -> bool:
    """The end marker is seldom far from the end of the file, but phones append whole videos."""
    if _END_OF_JPEG in _tail(file, start):
        return True
    file.seek(start)
    return any(_END_OF_JPEG in block for block in iter(partial(file.read, 2**20), b""))


def read_late_chunks(image: Image.Image, file: IO[bytes]) -> bool:
    """Metadata may follow a PNG's pixels. Returns whether the file's end was reached."""
    file.seek(PNG_SIGNATURE)
    chunks, kind = PngImagePlugin.PngStream(file), b""
    with suppress(OSError, SyntaxError, ValueError, struct.error):
        while kind != b"IEND":
            kind, at, length = chunks.read()
            if kind in (b"tEXt", b"zTXt", b"iTXt", b"eXIf"):
                chunks.call(kind, at, length)
            file.seek(at + length + 4)
    image.info.update(chunks.im_info)
    return kind == b"IEND"
