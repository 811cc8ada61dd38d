"""From what a reader found to what is stored: every format's photos pass the same checks here."""

import re
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any

from msgspec import Struct, msgpack

from pipeline.core.cleaning import one_line, storable
from pipeline.core.records import PhotoRecord
from pipeline.importers.dates import read_date
from pipeline.importers.report import BadRecord

MAX_ID = 500
MAX_TAG = 500
MAX_TAGS = 10_000
_WEB_ADDRESS = re.compile(r"https?://[^\s/?#\\]+(?:[/?#].*)?", re.IGNORECASE)
# Only with a decimal point: Flickr's squashed tags have lost it, and the sign too.
_GEO_TAG = re.compile(r"^geo:(lat|lon)g?=(-?\d+\.\d+)$", re.MULTILINE)

Warn = Callable[[str], None]


class Found(Struct, gc=False):
    """A photo as a file gives it, unchecked. It is also the schema of a line of JSON Lines."""

    id: str | int
    tags: Sequence[str | int | float | None]
    owner: str | int | None = None
    title: str | int | float | None = None
    description: str | int | float | None = None
    taken: str | int | float | None = None
    uploaded: str | int | float | None = None
    lat: float | str | None = None
    lon: float | str | None = None
    license: str | int | None = None
    url: str | None = None
    path: str | None = None
    page_url: str | None = None
    private: bool | None = None
    # Our exports number their sources, whose ids may be equal.
    classtag_source: int = 0


class Entry(Struct, gc=False):
    """The columns of a `Photo` that an import writes."""

    key: str
    tags: str
    owner: str
    title: str
    description: str
    taken: str
    uploaded: str
    lat: float | None
    lon: float | None
    license: str
    url: str
    page_url: str
    private: bool
    digest: int  # of the columns from `tags` to `page_url`
    hierarchy: str = ""
    path: str = ""
    width: int = 0
    height: int = 0
    stamp: str = ""
    fingerprint: str = ""
    removed: bool = False
    time_zone: str = ""
    albums: str = ""
    folders: str = ""
    file_name: str = ""
    people: str = ""
    rating: int = 0
    favourite: bool = False
    camera: str = ""
    lens: str = ""


def checked(found: Found | PhotoRecord, warn: Warn) -> Entry:
    """A faulty date, position or address is left out with a warning; without a usable id there is no photo."""
    key = storable(str(found.id)).strip()
    if not 0 < len(key) <= MAX_ID:
        raise BadRecord(f"the id is longer than {MAX_ID} characters" if key else "the id is empty")
    tags = _tags(found.tags, warn)
    lat, lon = _position(found.lat, found.lon, warn)
    if lat is None and "geo:lat=" in tags:
        tagged = dict(_GEO_TAG.findall(tags))
        lat, lon = _position(tagged.get("lat"), tagged.get("lon"), lambda cause: None)
    description = (
        tags,
        storable(str(found.owner)) if found.owner else "",
        "" if found.title is None else storable(str(found.title)),
        "" if found.description is None else storable(str(found.description)),
        _date(found.taken, warn) if found.taken else "",
        _date(found.uploaded, warn) if found.uploaded else "",
        lat,
        lon,
        storable(str(found.license)) if found.license else "",
        _address(found.url, warn) if found.url else "",
        _address(found.page_url, warn) if found.page_url else "",
    )
    digest = int.from_bytes(blake2b(msgpack.encode(description), digest_size=8).digest(), signed=True)
    entry = Entry(key, *description, bool(found.private), digest)
    if isinstance(found, PhotoRecord):
        lists = found.albums, found.folders, found.people
        entry.albums, entry.folders, entry.people = (_tags(names, warn) for names in lists)
        entry.time_zone, entry.rating, entry.favourite = found.time_zone, found.rating, found.favourite
        entry.file_name, entry.camera, entry.lens = map(storable, (found.file_name, found.camera, found.lens))
    return entry


def _tags(tags: Sequence[Any], warn: Warn) -> str:
    if len(tags) > MAX_TAGS:
        raise BadRecord(f"it has more than {MAX_TAGS:,} tags")
    if not _all_tidy(tags):
        tags = [text for tag in tags if tag is not None and (text := one_line(str(tag)))]
    lines = "\n".join(dict.fromkeys(tags))
    if len(lines) > MAX_TAG and max(map(len, tags)) > MAX_TAG:
        warn(f"a tag of more than {MAX_TAG} characters was left out")
        return _tags([tag for tag in tags if len(tag) <= MAX_TAG], warn)
    return lines


def _all_tidy(tags: Sequence[Any]) -> bool:
    """Nearly all are, and one look at them together is several times quicker than a look at each."""
    try:
        together = f" {' '.join(tags)} "
    except TypeError:
        return False
    return "  " not in together and together.isprintable()


def _date(value: str | float, warn: Warn) -> str:
    try:
        return read_date(str(value))
    except ValueError:
        warn(f"{value!r:.60} is not a date of the form 2015-07-04 10:11:12, and was left out")
        return ""


def _position(lat: float | str | None, lon: float | str | None, warn: Warn) -> tuple[float | None, float | None]:
    # 0, 0 is what devices write when they have no fix.
    if not lat and not lon:
        return None, None
    try:
        north, east = float(lat), float(lon)  # type: ignore[arg-type]
        if abs(north) <= 90 and abs(east) <= 180:
            return (north, east) if north or east else (None, None)
    except (TypeError, ValueError):
        pass
    if (str(lat), str(lon)) != ("nan", "nan"):
        warn(f"latitude {lat!r:.30} and longitude {lon!r:.30} are not a position, and were left out")
    return None, None


def _address(url: str, warn: Warn) -> str:
    url = url.strip()
    if _WEB_ADDRESS.fullmatch(url) and url.isprintable():
        return url
    if url:
        warn(f"{url!r:.60} is not an http or https address, and was left out")
    return ""
