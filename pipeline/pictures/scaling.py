"""Making the upright, metadata-free copies of pictures that are served."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import partial
from io import BytesIO
from math import ceil, sqrt
from pathlib import Path

from PIL import Image, ImageCms

from pipeline.core.folders import atomic, data_folder
from pipeline.core.shards import shard_job
from pipeline.pictures.bands import bands, is_streamed
from pipeline.pictures.originals import NoPicture, opened, reachable
from pipeline.pictures.previews import exif_thumbnail, preview
from pipeline.pictures.probing import SIDEWAYS, orientation, read_late_chunks
from pipeline.pictures.raw import FULL_SIZE
from pipeline.pictures.turns import in_turn, let_visitors_go_first


class Size(StrEnum):
    GRID = "grid"
    LARGE = "large"
    FULL = "full"


# The grid's rows share a height, so its box is wide. The last is as much as browsers show.
_BOXES = {Size.GRID: (1200, 400), Size.LARGE: (2048, 2048), Size.FULL: (32_000, 32_000)}
_MOST_PIXELS = 64_000_000
_HUGE, _HUGE_ZOOM = 30_000_000, 8_000_000  # pixels; a zoom holds them several times over
_BAND_PIXELS = 500_000
_QUALITY = 82
_TURNS = dict(
    enumerate(
        ("FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_270", "TRANSVERSE", "ROTATE_90"), 2
    )
)

# Given the opened picture, its path and the width that is wanted, it chooses what to decode.
_Source = Callable[[Image.Image, Path, int], Image.Image | None]


def scale(stored: str, target: Path, size: Size) -> None:
    def make(huge: bool) -> Path | None:
        if not target.exists():  # another may have made it while we waited
            if (encoded := _encoded(stored, size, _best_source(size), huge)) is None:
                return None
            with atomic(target) as path:
                path.write_bytes(encoded)
        return target

    in_turn(make)


def scaled(stored: str, size: Size) -> bytes:
    """A JPEG."""
    return in_turn(partial(_encoded, stored, size, _best_source(size)))


def scaled_preview(stored: str) -> bytes:
    """For the grid, from an embedded preview that may be half as large as is wanted."""
    return in_turn(partial(_encoded, stored, Size.GRID, lambda image, path, width: preview(image, path, width // 2)))


def scaled_exif_thumbnail(stored: str) -> bytes:
    return in_turn(partial(_encoded, stored, Size.GRID, lambda image, *_: exif_thumbnail(image)))


def _best_source(size: Size) -> _Source:
    return lambda image, path, width: (preview(image, path, width) if size == Size.GRID else None) or image


def _encoded(stored: str, size: Size, choose: _Source, huge: bool) -> bytes | None:
    """None if it would hold too many pixels, unless `huge` allows that."""
    path, encoded = reachable(stored), BytesIO()
    with opened(path, min(max(_BOXES[size]), FULL_SIZE)) as image:
        if not image.width:
            raise NoPicture("the raw file has no preview")
        if image.format == "PNG":
            with path.open("rb") as file:
                read_late_chunks(image, file)
        turn, profile = orientation(image), image.info.get("icc_profile")
        wanted = _fitted(image.size, _BOXES[size][:: -1 if turn in SIDEWAYS else 1])
        if not (source := choose(image, path, wanted[0])):
            raise NoPicture("the picture has no preview")
        wanted = min(wanted, source.size)
        source.draft(None, wanted)  # a JPEG can be decoded at a fraction of its size
        # A progressive JPEG's decoder holds all of it, even so.
        held = image.size if source.info.get("progressive") else wanted if is_streamed(source) else source.size
        if held[0] * held[1] > (_HUGE_ZOOM if size == Size.FULL else _HUGE) and not huge:
            return None
        small = _srgb(_shrunk(source, path, wanted), profile)
        source.close()
        small = small.transpose(Image.Transpose[_TURNS[turn]]) if turn in _TURNS else small
        small.info = {}
        small.save(encoded, "JPEG", quality=_QUALITY)
    return encoded.getvalue()


@shard_job
def scale_for_grid(pictures: list[tuple[str, str]]) -> int:
    """Takes each original's stored path and its thumbnail's, within the data folder. Counts those made."""
    made = 0
    for stored, name in pictures:
        let_visitors_go_first()
        with suppress(NoPicture):
            scale(stored, data_folder() / name, Size.GRID)
            made += 1
    return made


def _fitted(size: tuple[int, int], box: tuple[int, ...]) -> tuple[int, int]:
    width, height = size
    share = min(1, box[0] / width, box[1] / height, sqrt(_MOST_PIXELS / (width * height)))
    return max(1, round(width * share)), max(1, round(height * share))


def _shrunk(image: Image.Image, path: Path, size: tuple[int, int]) -> Image.Image:
    """Each band is averaged down to at least twice the size, which leaves Lanczos little to do."""
    factor = max(1, min(image.width // (2 * size[0]), image.height // (2 * size[1])))
    if image.width * image.height > _MOST_PIXELS * factor**2:
        factor = ceil(sqrt(image.width * image.height / _MOST_PIXELS))
    rows, reduced = factor * max(1, _BAND_PIXELS // (image.width * factor)), None
    for number, band in enumerate(bands(image, path, rows)):
        # Laying it on white is slow, so that comes last where it can.
        band = _opaque(band.reduce(factor)) if band.mode == "RGBA" else _opaque(band).reduce(factor)
        reduced = reduced or Image.new(band.mode, (ceil(image.width / factor), ceil(image.height / factor)))
        reduced.paste(band, (0, number * rows // factor))
    if reduced is None:
        raise NoPicture("it has no pixels")
    return reduced.resize(size, Image.Resampling.LANCZOS) if reduced.size > size else reduced


def _opaque(image: Image.Image) -> Image.Image:
    """With eight bits a channel."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")
