"""The checks that every format's records pass, by the type of each field."""

import re
from collections.abc import Callable, Sequence
from itertools import compress
from operator import attrgetter
from typing import Any

from pipeline.core.cleaning import one_line, storable
from pipeline.core.keyword_paths import MAX_DEPTH
from pipeline.core.reasons import because
from pipeline.core.records import FIELDS, MAX_ID, MAX_TAG, MAX_TAGS, REJECTED, FieldType, PhotoRecord
from pipeline.importers.dates import is_epoch, read_date
from pipeline.importers.report import BadRecord, Warn

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#\\]+(?:[/?#].*)?", re.IGNORECASE)
_ZONE = re.compile(r"[+-][01]\d:[0-5]\d", re.ASCII)
# Only with a decimal point: Flickr's squashed tags have lost it, and the sign too.
_GEO_TAG = re.compile(r"^geo:(lat|lon)g?=(-?\d+\.\d+)$", re.MULTILINE)


def checked(record: PhotoRecord, warn: Warn) -> PhotoRecord:
    """Tidies the record in place. A faulty field is left out with a warning; without a usable id there is no photo."""
    record.id = key = storable(record.id).strip()
    if not 0 < len(key) <= MAX_ID:
        raise BadRecord(
            because("the id is longer than {most} characters", most=MAX_ID) if key else because("the id is empty")
        )
    for name, check in compress(_CHECKED, _values(record)):
        setattr(record, name, check(getattr(record, name), warn))
    record.lat, record.lon = _position(record.lat, record.lon, warn)
    if record.lat is None and "geo:lat=" in (tags := "\n".join(record.tags)):
        tagged = dict(_GEO_TAG.findall(tags))
        record.lat, record.lon = _position(tagged.get("lat"), tagged.get("lon"), lambda cause: None)
    if record.rating == REJECTED:
        record.private = True
    return record


def _text(text: str, warn: Warn) -> str:
    return storable(text)


def _names(names: Sequence[str], warn: Warn) -> list[str]:
    if len(names) > MAX_TAGS:
        raise BadRecord(because("it has more than {most:,} tags", most=MAX_TAGS))
    # Nearly all are tidy, and one look at them together is several times quicker than a look at each.
    together = f" {' '.join(names)} "
    if "  " in together or not together.isprintable():
        names = [text for name in names if (text := one_line(name))]
    if len(together) > MAX_TAG and max(map(len, names), default=0) > MAX_TAG:
        warn(because("a tag of more than {most} characters was left out", most=MAX_TAG))
        names = [name for name in names if len(name) <= MAX_TAG]
    return list(dict.fromkeys(names))


def _paths(paths: Sequence[list[str]], warn: Warn) -> list[list[str]]:
    if any(len(path) > MAX_DEPTH for path in paths):
        raise BadRecord(because("a keyword is more than {most} levels deep", most=MAX_DEPTH))
    tidy = ([step for step in map(one_line, path) if 0 < len(step) <= MAX_TAG] for path in paths[:MAX_TAGS])
    return [path for path in tidy if len(path) > 1]


def _date(text: str, warn: Warn) -> str:
    try:
        return "" if is_epoch(date := read_date(text)) else date
    except ValueError:
        warn(because("{text} is not a date of the form 2015-07-04 10:11:12, and was left out", text=f"{text!r:.60}"))
        return ""


def _zone(text: str, warn: Warn) -> str:
    if _ZONE.fullmatch(text):
        return text
    warn(because("{text} is not a time zone of the form +09:00, and was left out", text=f"{text!r:.60}"))
    return ""


def _stars(stars: int, warn: Warn) -> int:
    if REJECTED <= stars <= 5:
        return stars
    warn(because("{stars} is not a rating from -1 to 5, and was left out", stars=f"{stars!r:.60}"))
    return 0


def _address(url: str, warn: Warn) -> str:
    url = url.strip()
    if _WEB_ADDRESS.fullmatch(url) and url.isprintable():
        return url
    if url:
        warn(because("{url} is not an http or https address, and was left out", url=f"{url!r:.60}"))
    return ""


def _position(lat: float | str | None, lon: float | str | None, warn: Warn) -> tuple[float | None, float | None]:
    # 0, 0 is what devices write when they have no fix.
    if not lat and not lon:
        return None, None
    try:
        north, east = float(lat), float(lon)  # type: ignore[arg-type]
        if abs(north) <= 90 and abs(east) <= 180:
            return (north, east) if north or east else (None, None)
    except TypeError, ValueError:
        pass
    if (str(lat), str(lon)) != ("nan", "nan"):
        warn(
            because(
                "latitude {lat} and longitude {lon} are not a position, and were left out",
                lat=f"{lat!r:.30}",
                lon=f"{lon!r:.30}",
            )
        )
    return None, None


_CHECKS: dict[FieldType, Callable[[Any, Warn], Any]] = {
    FieldType.TEXT: _text,
    FieldType.NAMES: _names,
    FieldType.PATHS: _paths,
    FieldType.DATE: _date,
    FieldType.ZONE: _zone,
    FieldType.STARS: _stars,
    FieldType.ADDRESS: _address,
}
_CHECKED = [(name, _CHECKS[kind]) for name, kind in FIELDS.items() if kind in _CHECKS]
_values = attrgetter(*dict(_CHECKED))
