"""Photos, in the form that `classtag import` reads."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pipeline.core.cleaning import storable
from pipeline.core.records import PhotoRecord
from pipeline.exporters.formats import Format, encoded
from pipeline.models import Photo, Source
from pipeline.pictures.originals import original_path

_COPIED = ("owner", "title", "description", "taken", "uploaded", "lat", "lon", "license", "url", "page_url", "private")
_COLUMNS = ("id", "source_id", "key", "tags", "path", *_COPIED)
_BATCH = 10_000


class Exported(PhotoRecord, kw_only=True):
    # Ids are unique only within a source, so sources are numbered and come back as sources.
    classtag_source: int


def photo_lines(photos: Iterable[Any], format: Format, *, paths: bool, folder: Path | None = None) -> Iterator[bytes]:
    """Takes `Photo`s, or rows like them. Only admins may be given `paths`; those inside `folder` are relative to it."""
    sources: dict[int, int] = {}
    records = (
        Exported(
            id=photo.key,
            tags=photo.tags.split("\n") if photo.tags else [],
            path=_path(photo.path, folder) if paths and photo.path else "",
            classtag_source=sources.setdefault(photo.source_id, len(sources) + 1),
            **{name: getattr(photo, name) for name in _COPIED},
        )
        for photo in photos
    )
    return encoded(records, Exported, format)


def all_photos(*, admin: bool) -> Iterator[Any]:
    """Source by source, in the order of import."""
    for source in Source.objects.order_by("id"):
        rows, last = source.photos.visible(admin=admin).order_by("id").values_list(*_COLUMNS, named=True), 0
        while batch := list(rows.filter(id__gt=last)[:_BATCH]):
            yield from batch
            last = batch[-1].id


def photos_with(ids: Sequence[int], *, admin: bool) -> Iterator[Any]:
    rows = Photo.objects.visible(admin=admin).order_by("id").values_list(*_COLUMNS, named=True)
    for start in range(0, len(ids), _BATCH):
        yield from rows.filter(id__in=ids[start : start + _BATCH])


def _path(stored: str, folder: Path | None) -> str:
    path = original_path(stored)
    return storable(str(path.relative_to(folder) if folder and path.is_relative_to(folder) else path))
