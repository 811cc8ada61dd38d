"""Reading a shot's picture and sidecars into a statement."""

import os
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

from pipeline.core.cleaning import one_line
from pipeline.core.reasons import because
from pipeline.core.records import MAX_ID, REJECTED, PhotoRecord, combined, distinct
from pipeline.core.statements import Basis, Statement
from pipeline.importers.checks import checked
from pipeline.importers.flickr.pictures import ids_in
from pipeline.importers.folders.scanning import read_small
from pipeline.importers.folders.shots import Shot
from pipeline.importers.folders.takeouts import HIDING_FOLDER, hidden_with_its_original
from pipeline.importers.metadata.embedded import read_embedded
from pipeline.importers.metadata.takeout import parse_sidecar, read_takeout
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.importers.picture_files import picture_file
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.pictures.originals import NoPicture
from pipeline.pictures.probing import probed


def read_shot(shot: Shot, stored: str, name: str, report: ImportReport) -> Statement:
    """Takes the picture's stored path, and its path within its source. The statement has yet to be given its source."""
    warn = partial(report.warn, shot.picture.path)
    try:
        if not shot.picture.stat().st_size:
            raise BadRecord(because("the file is empty"))
        with probed(Path(shot.picture)) as probe:
            embedded, picture = read_embedded(probe, warn), picture_file(probe, stored)
    except (NoPicture, OSError) as error:
        raise BadRecord(error) from error
    if not probe.whole:
        warn(because("the file is cut short"))
    if not (probe.width or shot.xmp or embedded != PhotoRecord()):
        raise BadRecord(because("the raw file has no preview, metadata or sidecar that can be read"))
    if shot.raw:
        with suppress(NoPicture), probed(Path(shot.raw)) as raw:
            embedded = combined([embedded, read_embedded(raw, partial(report.warn, shot.raw.path))])
    sidecars, basis = _sidecars(shot, embedded.taken, report)
    record = combined([*sidecars, embedded]) if sidecars else embedded
    folder, _, file_name = name.rpartition(os.sep)
    record.id, record.file_name, record.folders = _key(name), one_line(file_name), [folder] if folder else []
    record.tags, record.albums = distinct([*record.tags, *shot.albums]), shot.albums
    record.private |= bool(HIDING_FOLDER.search(shot.picture.path))
    written = shot.takeout.stat().st_mtime_ns if shot.takeout else 0
    return Statement(0, checked(record, warn), picture, basis, written=written, flickr_ids=ids_in(file_name))


def _sidecars(shot: Shot, camera_clock: str, report: ImportReport) -> tuple[list[PhotoRecord], Basis]:
    records: list[PhotoRecord] = []
    for file in shot.xmp:
        try:
            # One that holds only what we added must not stand in the way of its owner's.
            if (record := read_xmp(read_small(file), camera_clock)) != PhotoRecord():
                # The best sidecar describes the picture, but any of them can reject it.
                records.append(PhotoRecord(private=record.rating == REJECTED) if records else record)
        except BadRecord as error:
            report.warn(file.path, error)
    basis = Basis.AWAITING if shot.needs_record else Basis.SIDECAR if records else Basis.PICTURE
    if shot.takeout:
        try:
            sidecar = parse_sidecar(read_small(shot.takeout))
            records.append(read_takeout(sidecar, camera_clock))
            records[-1].private |= hidden_with_its_original(shot, sidecar)
            if sidecar.photo_taken_time or sidecar.creation_time or (sidecar.title and shot.needs_record):
                basis = Basis.TAKEOUT
        except BadRecord as error:
            report.warn(shot.takeout.path, error)
            if ".supp" in shot.takeout.name:  # only Google names them so
                basis = Basis.AWAITING
    return records, basis


def _key(name: str) -> str:
    """A name that must be tidied or cut gets a checksum, to keep it apart from others."""
    key = one_line(name)[-(MAX_ID - 10) :]
    return key if key == name else f"{key}~{zlib.crc32(os.fsencode(name)):08x}"
