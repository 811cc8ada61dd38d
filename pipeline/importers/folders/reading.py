"""Reading a shot's picture and sidecars into an entry."""

import os
from functools import partial
from pathlib import Path

from pipeline.core.keyword_paths import MAX_DEPTH
from pipeline.core.records import PhotoRecord, combined, distinct
from pipeline.importers.entries import MAX_TAG, Entry, Warn, checked
from pipeline.importers.flickr.pictures import awaits_record
from pipeline.importers.folders.scanning import read_small
from pipeline.importers.folders.shots import Shot
from pipeline.importers.metadata.embedded import read_embedded
from pipeline.importers.metadata.takeout import parse_sidecar, read_takeout
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.pictures.originals import NoPicture
from pipeline.pictures.probing import probed


def read_shot(shot: Shot, report: ImportReport) -> Entry:
    """The entry has yet to be given its key, path and stamp."""
    path, warn = Path(shot.picture), partial(report.warn, shot.picture.path)
    try:
        with probed(path) as probe:
            embedded, picture = read_embedded(probe, warn), (probe.width, probe.height, probe.fingerprint)
        if not probe.whole:
            warn("the file is cut short")
    except (NoPicture, OSError) as error:
        raise BadRecord(error) from error
    if not (probe.width or shot.xmp or embedded != PhotoRecord()):
        raise BadRecord("the raw file has no preview, metadata or sidecar that can be read")
    metadata = combined([*_sidecars(shot, embedded, report), embedded])
    metadata.private |= awaits_record(shot.picture.path)
    entry = _entry(metadata, shot.albums, warn)
    entry.width, entry.height, entry.fingerprint = picture
    return entry


def _sidecars(shot: Shot, embedded: PhotoRecord, report: ImportReport) -> list[PhotoRecord]:
    accounts = []
    if shot.xmp:
        try:
            accounts.append(read_xmp(read_small(shot.xmp), embedded.taken))
        except BadRecord as error:
            report.warn(shot.xmp.path, error)
    if shot.takeout:
        try:
            accounts.append(read_takeout(parse_sidecar(read_small(shot.takeout)), embedded.taken))
        except BadRecord as error:
            # In a Takeout it may have said that the picture is hidden.
            hidden = f"{os.sep}Takeout" in shot.takeout.path
            report.warn(shot.takeout.path, f"{error}; the photo is private until that is mended" if hidden else error)
            accounts.append(PhotoRecord(private=hidden))
    return accounts


def _entry(record: PhotoRecord, albums: list[str], warn: Warn) -> Entry:
    if any(len(path) > MAX_DEPTH for path in record.hierarchy):
        raise BadRecord(f"a keyword is more than {MAX_DEPTH} levels deep")
    record.id, record.tags, record.albums = "picture", distinct([*record.tags, *albums]), albums
    entry = checked(record, warn)
    entry.hierarchy = "\n".join("\t".join(step for step in path if len(step) <= MAX_TAG) for path in record.hierarchy)
    return entry
