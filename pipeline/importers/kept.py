"""The library's own copies of files: a folder for each unpacked archive, and one for each upload."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from pipeline.models import Photo, Source
from pipeline.pictures.originals import kept_folder, stored_location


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
