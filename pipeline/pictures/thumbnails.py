"""The library's thumbnails: JPEG files made once, in the background or when first asked for."""

import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pipeline.core.folders import data_folder
from pipeline.core.progress import Progress, silent
from pipeline.core.shards import FanOut, on_every_core
from pipeline.models import Photo
from pipeline.pictures.originals import NoPicture
from pipeline.pictures.scaling import Size, scale, scale_for_grid, scaled_exif_thumbnail, scaled_preview
from pipeline.pictures.turns import note_visitor

__all__ = [
    "NoPicture",
    "Size",
    "forget",
    "forget_all",
    "make_missing",
    "stand_in",
    "stored_thumbnail",
    "thumbnail",
    "thumbnail_name",
]

_SHARD = 100
_A_FOLDER = 1000
_SLOW_JPEG = 4_000_000  # pixels


def thumbnail(photo: Photo, size: Size | str) -> Path:
    """While the original cannot be read the grid's stands in; without that it raises `NoPicture`."""
    if not photo.path:
        raise NoPicture("the photo has no picture file")
    target = stored_thumbnail(photo, Size(size))
    try:
        if not target.exists():
            note_visitor()
            scale(photo.path, target, Size(size))
    except NoPicture:
        target = stored_thumbnail(photo, Size.GRID)
        if not target.exists():
            raise
    return target


def stored_thumbnail(photo: Photo, size: Size) -> Path:
    """Where it is once it has been made."""
    return data_folder() / thumbnail_name(photo.pk, photo.stamp, size)


def stand_in(photo: Photo, *, may_see_original: bool) -> bytes | None:
    """For the grid, until its thumbnail is made: the small copy in a picture that is slow to decode in full.

    A JPEG's may show what has since been cropped away, so it is only for those who could take it from the original.
    """
    name = photo.path.lower()
    with suppress(NoPicture):
        if name.endswith((".heic", ".heif", ".hif")):
            note_visitor()
            return scaled_preview(photo.path)
        if may_see_original and name.endswith((".jpg", ".jpeg")) and photo.width * photo.height > _SLOW_JPEG:
            note_visitor()
            return scaled_exif_thumbnail(photo.path)
    return None


def make_missing(fan_out: FanOut = on_every_core, progress: Progress = silent) -> int:
    """Make the grid's thumbnails, the newest photos' first, and count them."""
    data = data_folder()
    photos = Photo.objects.filter(removed=False, width__gt=0).order_by("-taken").values_list("pk", "path", "stamp")
    named = ((path, thumbnail_name(pk, stamp, Size.GRID)) for pk, path, stamp in photos.iterator())
    missing = [(path, name) for path, name in named if not (data / name).exists()]
    shards = [{"pictures": missing[start : start + _SHARD]} for start in range(0, len(missing), _SHARD)]
    return sum(fan_out(scale_for_grid, shards, progress))


def forget(pictures: Iterable[tuple[int, str]]) -> None:
    """Delete thumbnails, given each photo's id and stamp."""
    data = data_folder()
    for pk, stamp in pictures:
        for size in Size:
            (data / thumbnail_name(pk, stamp, size)).unlink(missing_ok=True)


def forget_all() -> None:
    shutil.rmtree(data_folder() / "thumbnails", ignore_errors=True)


def thumbnail_name(pk: int, stamp: str, size: Size) -> str:
    return f"thumbnails/{pk // _A_FOLDER}/{pk}-{zlib.crc32(stamp.encode()):08x}-{size}.jpg"
