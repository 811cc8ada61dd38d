"""Photos, in the form that `classtag import` reads."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from msgspec.structs import asdict

from pipeline.core.cleaning import storable
from pipeline.core.keyword_paths import tags_in
from pipeline.core.records import FIELDS, PhotoRecord
from pipeline.core.terms import normalise
from pipeline.exporters.formats import Format, encoded
from pipeline.models import Photo, SiteSettings, Source
from pipeline.models.columns import record_in
from pipeline.pictures.originals import original_path

_COLUMNS = ("id", "source_id", "key", "path", *FIELDS)
_BATCH = 1000  # each download holds one in memory
_NOTHING = PhotoRecord()


class Exported(PhotoRecord, kw_only=True):
    """These are written even when they are empty, as `import` demands them."""

    id: str
    tags: list[str]


def photo_lines(
    photos: Iterable[Any], format: Format, *, admin: bool, paths: bool = False, folder: Path | None = None
) -> Iterator[bytes]:
    """Takes `Photo`s, or rows like them. Only admins may be given `paths`; those inside `folder` are relative to it."""
    withheld = withheld_fields(admin)

    def records() -> Iterator[Exported]:
        # Ids are unique only within a source, so sources are numbered and come back as sources.
        sources: dict[int, int] = {}
        for photo in photos:
            record = exported(photo, withheld)
            record.path = _path(photo.path, folder) if paths and photo.path else ""
            record.classtag_source = sources.setdefault(photo.source_id, len(sources) + 1)
            yield Exported(**asdict(record))

    return encoded(records(), Exported, format)


def withheld_fields(admin: bool) -> list[str]:
    site = SiteSettings.load()
    shown = {"folders": site.show_folders, "file_name": site.show_file_names, "people": site.show_people}
    return [] if admin else [field for field, is_shown in shown.items() if not is_shown]


def exported(photo: Any, withheld: Sequence[str]) -> PhotoRecord:
    record = record_in(photo)
    for field in withheld:
        setattr(record, field, getattr(_NOTHING, field))
    record.id = nameless_key(photo) if {"folders", "file_name"} & set(withheld) else photo.key
    if record.hierarchy:  # a path goes with any of its tags that an edit has taken off
        tags = set(map(normalise, record.tags))
        record.hierarchy = [path for path in record.hierarchy if tags.issuperset(map(normalise, tags_in(path)))]
    return record


def nameless_key(photo: Any) -> str:
    """Its id in its source; or its number here, if that id would give its folder's and its file's names away."""
    is_path = photo.path and unquote(photo.path).rpartition("/")[2].lower() in unquote(photo.key).lower()
    return str(photo.id) if is_path else photo.key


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
