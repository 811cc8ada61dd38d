"""The smaller copies that cameras embed in JPEG and HEIF files, which decode many times faster than the picture."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFile, ImageOps, MpoImagePlugin

from pipeline.pictures.boxes import boxes

_MP_ENTRIES = 0xB002
_VERSION_AND_FLAGS = 4
_SAME_SHAPE = 0.02


def preview(image: Image.Image, path: Path, least_width: int) -> Image.Image | None:
    """The smallest that is wide enough, lying as the picture does."""
    with suppress(Exception):  # a damaged preview does not spoil the picture
        found = _in_heif(path) if image.format == "HEIF" else _in_mpo(image, path)
        shaped = (one for one in found if abs(one.width * image.height / one.height / image.width - 1) < _SAME_SHAPE)
        return min((one for one in shaped if one.width >= least_width), key=lambda one: one.width, default=None)
    return None


def exif_thumbnail(image: Image.Image) -> Image.Image | None:
    """Editors often leave it as it was, so it may show what has been cropped or blurred."""
    with suppress(Exception):
        if isinstance(image, ImageFile.ImageFile) and (found := image.get_child_images()):
            # Cameras pad it with black bars to 4:3.
            share = min(found[0].width / image.width, found[0].height / image.height)
            return ImageOps.fit(found[0], (round(image.width * share), round(image.height * share)))
    return None


def _in_mpo(image: Image.Image, path: Path) -> Iterator[Image.Image]:
    if isinstance(image, MpoImagePlugin.MpoImageFile):
        for number, entry in enumerate(image.mpinfo[_MP_ENTRIES] if image.mpinfo else ()):
            if entry["Attribute"]["MPType"].startswith("Large Thumbnail"):
                with MpoImagePlugin.MpoImageFile(path) as frames:
                    frames.seek(number)
                    frames.fp.seek(frames.offset)  # type: ignore[union-attr]
                    yield Image.open(BytesIO(frames.fp.read(entry["Size"])), formats=["JPEG"])  # type: ignore[union-attr]


def _in_heif(path: Path) -> Iterator[Image.Image]:
    """pi-heif decodes only the primary item, so each thumbnail is made that, in a copy of the file's bytes."""
    data = path.read_bytes()
    meta = next(box for box in boxes(data) if box.kind == b"meta")
    parts = {box.kind: box for box in boxes(data, meta.start + _VERSION_AND_FLAGS, meta.end)}
    primary, references = slice(parts[b"pitm"].start + _VERSION_AND_FLAGS, parts[b"pitm"].end), parts[b"iref"]
    width = primary.stop - primary.start  # of an item's number
    for box in boxes(data, references.start + _VERSION_AND_FLAGS, references.end):
        # A reference holds the thumbnail's number, a count, and the numbers of the items that it shows.
        if box.kind == b"thmb" and data[box.start + width + 2 : box.start + 2 * width + 2] == data[primary]:
            copy = bytearray(data)
            copy[primary] = data[box.start : box.start + width]
            copy[box.start - len(box.kind) : box.start] = b"free"
            yield Image.open(BytesIO(copy), formats=["HEIF"])
