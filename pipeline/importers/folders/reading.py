"""Reading a shot's picture and sidecars into an entry."""

import os
from functools import partial
from pathlib import Path

from pipeline.core.cleaning import one_line
from pipeline.core.terms import normalise
from pipeline.importers.entries import MAX_TAG, Entry, Found, Warn, checked
from pipeline.importers.flickr.pictures import awaits_record
from pipeline.importers.folders.scanning import read_small
from pipeline.importers.folders.shots import Shot
from pipeline.importers.hierarchies import MAX_DEPTH, split_facet
from pipeline.importers.metadata.embedded import read_embedded
from pipeline.importers.metadata.fields import Metadata, combined
from pipeline.importers.metadata.takeout import parse_sidecar, read_takeout
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.pictures.originals import NoPicture
from pipeline.pictures.probing import fingerprint, probed

# Android phones have shipped with this as every picture's DateTimeDigitized.
_FACTORY_DATE = "2002-12-08 12:00:00"


def read_shot(shot: Shot, report: ImportReport) -> Entry:
    """The entry has yet to be given its key, path and stamp."""
    path, warn = Path(shot.picture), partial(report.warn, shot.picture.path)
    try:
        if shot.is_raw:
            with path.open("rb") as file:
                embedded, picture = Metadata(), (0, 0, fingerprint(file))
        else:
            with probed(path) as probe:
                embedded, picture = read_embedded(probe.image, warn), (probe.width, probe.height, probe.fingerprint)
            if not probe.whole:
                warn("the file is cut short")
    except (NoPicture, OSError) as error:
        raise BadRecord(error) from error
    metadata = combined([*_sidecars(shot, embedded, report), embedded])
    metadata.private |= awaits_record(shot.picture.path)
    entry = _entry(metadata, shot.albums, warn)
    entry.width, entry.height, entry.fingerprint = picture
    return entry


def _sidecars(shot: Shot, embedded: Metadata, report: ImportReport) -> list[Metadata]:
    accounts = []
    if shot.xmp:
        try:
            accounts.append(read_xmp(read_small(shot.xmp)))
        except BadRecord as error:
            report.warn(shot.xmp.path, error)
    if shot.takeout:
        try:
            accounts.append(read_takeout(parse_sidecar(read_small(shot.takeout)), embedded.taken))
        except BadRecord as error:
            # In a Takeout it may have said that the picture is hidden.
            hidden = f"{os.sep}Takeout" in shot.takeout.path
            report.warn(shot.takeout.path, f"{error}; the photo is private until that is mended" if hidden else error)
            accounts.append(Metadata(private=hidden))
    return accounts


def _entry(metadata: Metadata, albums: list[str], warn: Warn) -> Entry:
    if any(len(path) > MAX_DEPTH for path in metadata.paths):
        raise BadRecord(f"a keyword is more than {MAX_DEPTH} levels deep")
    paths = [[step for step in map(one_line, path) if 0 < len(step) <= MAX_TAG] for path in metadata.paths]
    # Each step is a tag: `2019` may stand under several parents, and a tree can give it only one.
    tags: dict[str, str] = {}
    for tag in (*metadata.keywords, *(step for path in paths for step in split_facet(path)[1]), *albums):
        tags.setdefault(normalise(tag), tag)
    lat, lon = metadata.position or (None, None)
    found = Found(
        id="picture",
        tags=list(tags.values()),
        owner=metadata.owner,
        title=metadata.title,
        description=metadata.description,
        taken=metadata.taken or metadata.digitised.replace(_FACTORY_DATE, ""),
        uploaded=metadata.uploaded,
        lat=lat,
        lon=lon,
        license=metadata.license,
        private=metadata.private,
    )
    entry = checked(found, warn)
    entry.hierarchy = "\n".join(dict.fromkeys("\t".join(path) for path in paths if len(path) > 1))
    return entry
