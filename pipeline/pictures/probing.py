"""What an import needs to know of a picture, short of decoding it."""

import os
from hashlib import blake2b
from typing import IO

from PIL import ExifTags, Image

_TAIL = 8192
_SIDEWAYS = (5, 6, 7, 8)


def stamp(*files: os.stat_result) -> str:
    """Changes when any of the files does."""
    return " ".join(f"{file.st_size}@{file.st_mtime_ns}" for file in files)


def fingerprint(file: IO[bytes], start: int) -> str:
    """Hashes the end of the pixels, which begin at `start`: editing a picture's keywords leaves it as it is."""
    file.seek(max(start, file.seek(0, os.SEEK_END) - _TAIL))
    return blake2b(file.read(), digest_size=8).hexdigest()


def upright_size(image: Image.Image) -> tuple[int, int]:
    # A TIFF's size is given upright. A PNG's own `getexif` would decode it.
    sideways = image.format != "TIFF" and Image.Image.getexif(image).get(ExifTags.Base.Orientation) in _SIDEWAYS
    return (image.height, image.width) if sideways else image.size
