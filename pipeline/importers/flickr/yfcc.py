"""YFCC100M: tab-separated and form-encoded, with 23 or 25 columns and no header."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import unquote_plus

from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.core.records import PhotoRecord
from pipeline.importers.decoding import coordinates
from pipeline.importers.flickr.markup import plain_text
from pipeline.importers.report import BadRecord, ImportReport, LeftOut, Warn
from pipeline.importers.streams import lines

_SHORT, _LONG = 23, 25


def looks_like_yfcc(line: bytes) -> bool:
    cells = line.removeprefix(b"\xef\xbb\xbf").strip(b"\r").split(b"\t")
    return len(cells) in (_SHORT, _LONG) and cells[0].isdigit() and cells[-1] in (b"0", b"1")


def read_yfcc(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, PhotoRecord]]:
    for number, line in lines(path, report, progress):
        try:
            found = parse_row(line, partial(report.warn, path, line=number))
        except BadRecord as error:
            report.skip(path, error, number)
            continue
        if found:
            yield number, found
        else:
            report.leave_out(LeftOut.VIDEO)


def parse_row(line: bytes, warn: Warn) -> PhotoRecord | None:
    """None for a video."""
    cells = line.decode("utf-8-sig", "replace").rstrip("\r").split("\t")
    if len(cells) == _LONG:  # a line number before the id, and a hash after it
        cells = [cells[1], *cells[3:]]
    if len(cells) != _SHORT:
        raise BadRecord(
            because(
                "it has {count} columns, and YFCC100M has {short} or {long}", count=len(cells), short=_SHORT, long=_LONG
            )
        )
    photo, user, nickname, taken, uploaded, camera, title, description, tags, machine_tags, lon, lat, *rest = cells
    _, page_url, url, license_name, *_, marker = rest
    if not photo.strip().isdigit():
        raise BadRecord(because("{photo} is not a Flickr id", photo=f"{photo!r:.40}"))
    if marker == "1":
        return None
    north, east = coordinates(lat, lon, warn)
    return PhotoRecord(
        id=photo,
        # A comma inside a tag is encoded, so split first.
        tags=[unquote_plus(tag) for tag in f"{tags},{machine_tags}".split(",") if tag],
        owner=unquote_plus(nickname) or user,
        title=unquote_plus(title),
        description=plain_text(unquote_plus(description)),
        taken="" if taken == "null" else taken,
        uploaded=uploaded,
        lat=north,
        lon=east,
        camera=unquote_plus(camera),
        license=license_name,
        url=url,
        page_url=page_url,
    )
