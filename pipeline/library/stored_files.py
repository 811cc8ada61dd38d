"""The library's own copies of files: a folder for each unpacked archive, and one for each upload."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from pipeline.models import Photo, Source
from pipeline.pictures.originals import kept_folder, stored_location

TAKEOUT = "takeout"


def unpacked_folder() -> Path:
    return kept_folder() / "unpacked"


def is_in_takeout(path: Path) -> bool:
    holder = holder_of(path)
    return holder is not None and holder.name.startswith(f"{TAKEOUT}-")


def discard_unpacked() -> None:
    """Those that no photo needs, except a Takeout that so far has only sidecars."""
    discard_unused(holder for holder in unpacked_folder().glob("*") if not _awaits_pictures(holder))


def _awaits_pictures(holder: Path) -> bool:
    return is_in_takeout(holder) and all(path.is_dir() or path.suffix == ".json" for path in holder.rglob("*"))


def holder_of(path: Path) -> Path | None:
    """`originals/unpacked/NAME` or `originals/uploads/NAME`, if the path is in one."""
    kept = kept_folder()
    parts = path.relative_to(kept).parts if path.is_relative_to(kept) else ()
    return kept.joinpath(*parts[:2]) if len(parts) >= 2 else None


def discard_unused(holders: Iterable[Path]) -> None:
    for holder in holders:
        stored = stored_location(holder)
        sources = Source.objects.filter(location__startswith=stored)
        if not sources.exists() and not Photo.objects.filter(path__startswith=stored + os.sep).exists():
            shutil.rmtree(holder, ignore_errors=True)
