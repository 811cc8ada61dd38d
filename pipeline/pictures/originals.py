"""Finding and opening original pictures."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote_from_bytes, unquote_to_bytes

from PIL import ExifTags, Image, ImageFile, PngImagePlugin

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import data_folder
from pipeline.pictures.raw import FULL_SIZE, is_raw, open_raw

MAX_PIXELS = 250_000_000
# Pillow knows dozens more, some of which it hands to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "HEIF", "GIF", "BMP", "AVIF")
_HEIF_HEADER = 2**15
_QUOTED = "quoted:"


class NoPicture(ClassTagError):
    """The original is out of reach, or is not a picture that can be shown."""


def kept_folder() -> Path:
    """Pictures that came in an archive: the library's copy may be the only one."""
    return data_folder() / "originals"


def stored_path(path: str, data: str) -> str:
    """A path as `Photo.path` holds it: relative inside the `data` folder, which may move; quoted if not Unicode."""
    path = path.removeprefix(data + os.sep)
    return (
        path if path.isprintable() and not path.startswith(_QUOTED) else _QUOTED + quote_from_bytes(os.fsencode(path))
    )


def stored_prefixes(folder: str) -> list[str]:
    """The stored path of anything below the folder starts with one of these."""
    inside = (folder.rstrip(os.sep) + os.sep).removeprefix(f"{data_folder()}{os.sep}")
    return [inside] * inside.isprintable() + [_QUOTED + quote_from_bytes(os.fsencode(inside))]


def stored_location(path: Path) -> str:
    return stored_path(str(path), str(data_folder()))


def original_path(stored: str) -> Path:
    if stored.startswith(_QUOTED):
        stored = os.fsdecode(unquote_to_bytes(stored.removeprefix(_QUOTED)))
    path = Path(stored)
    return path if path.is_absolute() else data_folder() / path


def reachable(stored: str) -> Path:
    path = original_path(stored)
    # Imports store resolved paths, so a link here was planted since, and may lead anywhere.
    if not path.is_file() or path.resolve() != path:
        raise NoPicture("the original is out of reach")
    return path


@contextmanager
def opened(path: Path, enough: int = FULL_SIZE) -> Iterator[Image.Image]:
    """Whatever goes wrong with the picture inside the block is raised as `NoPicture`. `enough` is for raw files."""
    formats = _formats()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            path.open("rb") as file,
            open_raw(file, enough) if is_raw(path.name) else Image.open(file, formats=formats) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if image.format == "HEIF":
                _orient_heif(image, path)
            yield image
    except NoPicture:
        raise
    except Image.DecompressionBombError as error:
        raise NoPicture(f"the picture has more than {MAX_PIXELS // 10**6} million pixels") from error
    except Image.UnidentifiedImageError as error:
        raise NoPicture("it is not a picture, or is damaged") from error
    except Exception as error:  # decoders raise almost anything on damaged files
        raise NoPicture(f"the picture cannot be read: {getattr(error, 'strerror', None) or error}") from error


def _orient_heif(image: Image.Image, path: Path) -> None:
    """A HEIF turns itself by boxes in its header, so its EXIF orientation is reset. Some files have only the latter."""
    orientation = image.info.get("original_orientation")
    with path.open("rb") as file:
        if orientation and not re.search(b"irot|imir", file.read(_HEIF_HEADER)):
            image.getexif()[ExifTags.Base.Orientation] = orientation


@cache
def _formats() -> list[str]:
    from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False)
    Image.init()
    Image.MAX_IMAGE_PIXELS = MAX_PIXELS
    # Photoshop's XMP lists every document that was ever pasted in, and can run to many megabytes.
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    # Each block that is decoded must wait for the interpreter's lock, which a busy web process is slow to give.
    ImageFile.MAXBLOCK = 2**20
    # Half a picture is better than none; the import has warned of it.
    ImageFile.LOAD_TRUNCATED_IMAGES = True
    return [name for name in _FORMATS if name in Image.OPEN]
