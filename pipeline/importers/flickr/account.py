"""The data part of a Flickr account export: a JSON file for each photo."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from pipeline.core.progress import Progress
from pipeline.importers.decoding import converted, loads
from pipeline.importers.entries import Entry, Found, checked
from pipeline.importers.flickr.markup import plain_text
from pipeline.importers.folders.scanning import File, read_small
from pipeline.importers.kinds import SourceKind
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.store import BATCH, PhotoWriter

RECORD_NAME = re.compile(r"photo_(\d+)\.json")
_ACCOUNT = re.compile(r"flickr\.com/photos/([^/]+)")
_MILLIONTHS = 10**6


class _Tag(Struct):
    tag: str | int


class _Geo(Struct):
    latitude: float | str | None = None
    longitude: float | str | None = None


class _Record(Struct):
    id: str | int
    name: str | int | None = None
    description: str | None = None
    date_taken: str | None = None
    date_imported: str | None = None
    photopage: str | None = None
    original: str | None = None
    license: str | None = None
    tags: list[_Tag] | None = None
    privacy: str | None = None
    geo: _Geo | list[_Geo] | None = None


def import_records(files: Sequence[File], report: ImportReport, progress: Progress) -> None:
    """The source is the account, so that every part and every later export adds to the same one."""
    stores: dict[str, PhotoWriter] = {}
    for start in range(0, len(files), BATCH):
        progress(start / len(files))
        batches: dict[str, list[Entry]] = {}
        for file in files[start : start + BATCH]:
            try:
                found = parse_record(read_small(file))
                entry = checked(found, partial(report.warn, file.path))
            except BadRecord as error:
                report.skip(file.path, error)
                continue
            if entry.owner not in stores:
                location = f"flickr-export:{entry.owner}"
                stores[entry.owner] = PhotoWriter(
                    SourceKind.FLICKR_EXPORT, location, report, f"Flickr export {entry.owner}"
                )
            batches.setdefault(entry.owner, []).append(entry)
        for owner, batch in batches.items():
            stores[owner].put(batch)


def parse_record(data: bytes) -> Found:
    record = converted(loads(data), _Record, "a Flickr photo")
    geo = next(iter(record.geo), None) if isinstance(record.geo, list) else record.geo
    account = _ACCOUNT.search(record.photopage or "")
    return Found(
        id=record.id,
        tags=[tag.tag for tag in record.tags or ()],
        owner=account[1][:100] if account else "",
        title=record.name,
        description=plain_text(record.description),
        taken=record.date_taken,
        uploaded=record.date_imported,
        lat=_degrees(geo.latitude) if geo else None,
        lon=_degrees(geo.longitude) if geo else None,
        license=record.license,
        url=record.original,
        page_url=record.photopage,
        private=record.privacy != "public",
    )


def _degrees(millionths: float | str | None) -> float | str | None:
    try:
        value = float(millionths or 0)
    except ValueError:
        return millionths
    return value / _MILLIONTHS if value.is_integer() else value
