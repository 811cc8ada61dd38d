"""The library's own copies of files. A holder is a folder of them: an unpacked archive, or uploads."""

import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from django.db.models import Q

from pipeline.library import statement_rows
from pipeline.models import Source
from pipeline.pictures.originals import kept_folder, stored_location

TAKEOUT = "takeout"
ALBUM = "uploaded-pictures"
_ABANDONED = 7 * 86_400  # seconds


def unpacked_folder() -> Path:
    return kept_folder() / "unpacked"


def uploads_folder() -> Path:
    return kept_folder() / "uploads"


def holder_of(path: Path) -> Path | None:
    """`originals/unpacked/NAME` or `originals/uploads/NAME`, if the path is in one."""
    kept = kept_folder()
    parts = path.relative_to(kept).parts if path.is_relative_to(kept) else ()
    return kept.joinpath(*parts[:2]) if len(parts) >= 2 else None


def discard_leftovers() -> None:
    """Holders that no photo needs. Sidecars wait for their pictures, and a cancelled upload for another start."""
    discard_unused(holder for holder in unpacked_folder().glob("*") if not _awaits_pictures(holder))
    uploads = (holder for holder in uploads_folder().glob("*") if not holder.name.startswith(ALBUM))
    discard_unused(holder for holder in uploads if time.time() - holder.stat().st_mtime > _ABANDONED)


def discard_unused(holders: Iterable[Path]) -> None:
    for holder in holders:
        stored = stored_location(holder)
        sources = Source.objects.filter(Q(location=stored) | Q(location__startswith=stored + os.sep))
        if not sources.exists() and not statement_rows.in_folder(str(holder)):
            shutil.rmtree(holder, ignore_errors=True)


def _awaits_pictures(holder: Path) -> bool:
    sidecars = (path.is_dir() or path.suffix == ".json" for path in holder.rglob("*"))
    return holder.name.startswith(f"{TAKEOUT}-") and all(sidecars)
