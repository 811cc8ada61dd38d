"""The data part of a Flickr account export: a JSON file for each photo."""

import re
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.core.records import PhotoRecord
from pipeline.core.source_kinds import SourceKind
from pipeline.core.terms import normalise
from pipeline.importers.checks import checked
from pipeline.importers.decoding import converted, loads
from pipeline.importers.flickr.markup import plain_text
from pipeline.importers.flickr.pictures import photos_picturing
from pipeline.importers.folders.scanning import File, read_small
from pipeline.importers.metadata.fields import camera_name, lens_name
from pipeline.importers.records import BATCH, RecordWriter, statement_of
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.sources import ImportedSource
from pipeline.library import statement_rows
from pipeline.library.writing import write

RECORD_NAME = re.compile(r"photo_(\d+)\.json")
_ACCOUNT = re.compile(r"flickr\.com/photos/([^/]+)")
_MILLIONTHS = 10**6
_ONE_EXPORT = 86_400 * 10**9  # the most, in nanoseconds, by which the times of an export's parts differ


class _Tag(Struct):
    tag: str | int


class _Album(Struct):
    title: str | int = ""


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
    safety: str | None = None
    albums: list[_Album] | None = None
    exif: dict[str, Any] | list[Any] | None = None
    geo: _Geo | list[_Geo] | None = None


def import_records(files: Sequence[File], report: ImportReport, progress: Progress) -> None:
    """The source is the account, so that every part and every later export adds to the same one."""
    if not files:
        return
    report.kind, written = report.kind or SourceKind.FLICKR_EXPORT, min(files[0].stat().st_mtime_ns, time.time_ns())
    writers: dict[str, RecordWriter] = {}
    ids: set[str] = set()
    for start in range(0, len(files), BATCH):
        progress(start / len(files))
        batches: dict[str, list[PhotoRecord]] = {}
        for file in files[start : start + BATCH]:
            try:
                record = checked(parse_record(read_small(file)), partial(report.warn, file.path))
                batches.setdefault(record.owner, []).append(record)
                ids.add(record.id)
            except BadRecord as error:
                report.skip(file.path, error)
        for owner, batch in batches.items():
            if owner not in writers:
                location, name = f"flickr-export:{owner}", f"Flickr export {owner}"
                writers[owner] = RecordWriter(ImportedSource(SourceKind.FLICKR_EXPORT, location, name, written), report)
            writers[owner].put(list(map(statement_of, _not_outdated(batch, writers[owner].source))))
    pictured = photos_picturing(ids)
    for start in range(0, len(pictured), BATCH):
        report.count(write([], regrouped=pictured[start : start + BATCH]))


def _not_outdated(records: list[PhotoRecord], source: ImportedSource) -> list[PhotoRecord]:
    """An older export still adds photos, and still makes them private, but changes nothing else."""
    if not source.row or source.written > source.row.written - _ONE_EXPORT:
        return records
    stubs = [stub for stub in statement_rows.with_keys([record.id for record in records]) if stub.source == source.id]
    newer = {statement.record.id: statement.record for statement in statement_rows.whole(stubs)}
    return [replace(newer.get(one.id, one), private=one.private or newer.get(one.id, one).private) for one in records]


def parse_record(data: bytes) -> PhotoRecord:
    record = converted(loads(data), _Record, because("a Flickr photo"))
    geo = next(iter(record.geo), None) if isinstance(record.geo, list) else record.geo
    account = _ACCOUNT.search(record.photopage or "")
    exif = record.exif if isinstance(record.exif, dict) else {}
    return PhotoRecord(
        id=str(record.id),
        tags=[str(tag.tag) for tag in record.tags or ()],
        owner=account[1][:100] if account else "",
        title="" if record.name is None else str(record.name),
        description=plain_text(record.description),
        taken=record.date_taken or "",
        uploaded=record.date_imported or "",
        lat=_degrees(geo.latitude) if geo else None,
        lon=_degrees(geo.longitude) if geo else None,
        license=record.license or "",
        url=record.original or "",
        page_url=record.photopage or "",
        # Flickr keeps moderate and restricted photos from visitors who have not signed in.
        private=(normalise(record.privacy or ""), normalise(record.safety or "safe")) != ("public", "safe"),
        albums=[str(album.title) for album in record.albums or () if album.title],
        camera=camera_name(_exif_text(exif, "Make"), _exif_text(exif, "Model")),
        lens=lens_name(_exif_text(exif, "LensModel"), _exif_text(exif, "Lens Model")),
    )


def _exif_text(exif: dict[str, Any], name: str) -> str:
    value = exif.get(name)
    return value if isinstance(value, str) else ""


def _degrees(millionths: float | str | None) -> float | None:
    try:
        value = float(millionths or 0)
    except ValueError:
        return None
    return value / _MILLIONTHS if value.is_integer() else value
