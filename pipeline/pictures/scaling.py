"""Making the small, upright, metadata-free copies of pictures that are served."""

from contextlib import suppress
from enum import StrEnum
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from pipeline.core.folders import atomic, data_folder
from pipeline.core.shards import shard_job
from pipeline.pictures.originals import NoPicture, opened, original_path


class Size(StrEnum):
    GRID = "grid"
    LARGE = "large"


# The grid's rows share a height, so its box is wide.
_BOXES = {Size.GRID: (1200, 400), Size.LARGE: (2048, 2048)}
_QUALITY = 82


def scale(stored: str, target: Path, size: Size) -> None:
    original = original_path(stored)
    # Imports store resolved paths, so a link here was planted since, and may lead anywhere.
    if not original.is_file() or original.resolve() != original:
        raise NoPicture("the original is out of reach")
    width, height = _BOXES[size]
    encoded = BytesIO()
    with opened(original) as image:
        # A JPEG can be decoded at a fraction of its size. Which side is up is not yet known.
        share = min(max(width, height) / max(image.size), min(width, height) / min(image.size))
        image.draft(None, (max(1, round(image.width * share)), max(1, round(image.height * share))))
        ImageOps.exif_transpose(image, in_place=True)
        small = _eight_bit(image)
        small.thumbnail((width, height), Image.Resampling.LANCZOS)
        small = _opaque_srgb(small, image.info.get("icc_profile"))
        small.info = {}
        small.save(encoded, "JPEG", quality=_QUALITY)
    with atomic(target) as path:
        path.write_bytes(encoded.getvalue())


@shard_job
def scale_for_grid(pictures: list[tuple[str, str]]) -> int:
    """Takes each original's stored path and its thumbnail's, within the data folder. Counts those made."""
    made = 0
    for stored, name in pictures:
        with suppress(NoPicture):
            scale(stored, data_folder() / name, Size.GRID)
            made += 1
    return made


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _opaque_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")
