"""The fields that the standards share, and how a file's blocks of metadata become one record."""

import re
from collections.abc import Sequence

from pipeline.core.cleaning import one_line
from pipeline.core.keyword_paths import tags_in
from pipeline.core.records import REJECTED, PhotoRecord, combined, distinct
from pipeline.importers.dates import read_zone
from pipeline.importers.metadata.clock import camera_date

Position = tuple[float, float]
Place = tuple[str, str, str, str]  # a spot, its city, its state and its country

_COMPANY = re.compile(r"[ ,]+(imaging|optical|corp|company|co\b|camera|computer|techwin|ltd|inc\b|ag\b).*", re.I)
_NO_LENS = re.compile(r"[\W0]*(mm[\W0]*(f[\W0]*)?)?|unknown|n/a|none", re.I)


class Block(PhotoRecord, kw_only=True):
    """What one standard says: EXIF, IPTC or XMP."""

    digitised: str = ""  # stands in for `taken` only if no block has that
    place: Place = ("", "", "", "")

    def set_taken(self, *texts: str, zone: str = "") -> None:
        """From the first text that is a date, or a later one that tells its time as well."""
        for text in texts:
            if (date := camera_date(text)) != self.taken and date.startswith(self.taken):
                self.taken, self.time_zone = date, read_zone(zone) or read_zone(text)

    def set_position(self, lat: float | None, lon: float | None) -> None:
        self.lat, self.lon = position(lat, lon) or (None, None)


def record_of(blocks: Sequence[Block]) -> PhotoRecord:
    """Takes them best first. The names of places, and each step of a hierarchical keyword, are tags too."""
    record = combined(blocks)
    for block in blocks:
        if block.taken.startswith(record.taken):
            record.taken, record.time_zone = block.taken, record.time_zone or block.time_zone
    record.taken = record.taken or next(filter(None, (block.digitised for block in blocks)), "")
    place = (next(filter(None, names), "") for names in zip(*(block.place for block in blocks), strict=True))
    tags = (*record.tags, *(tag for path in record.hierarchy for tag in tags_in(path)), *place)
    record.tags = distinct([tag for tag in map(one_line, tags) if tag])
    record.hierarchy = [path for path in record.hierarchy if len(path) > 1]
    return record


def position(lat: float | None, lon: float | None) -> Position | None:
    """None for 0, 0 and other nonsense, so that the next block is asked."""
    if lat is None or lon is None or not (lat or lon) or not (abs(lat) <= 90 and abs(lon) <= 180):
        return None
    return round(lat, 7), round(lon, 7)


def split_keywords(text: str) -> list[str]:
    """For a field that holds all of them in one text."""
    return [keyword.strip() for keyword in text.split(";" if ";" in text else ",") if keyword.strip()]


def stars(rating: object, percent: object = None) -> int:
    """Windows also rates in percent: 1, 25, 50, 75 and 99."""
    if not (rating or percent):
        return 0
    try:
        number = float(str(rating)) if rating else float(str(percent)) and 1 + round(float(str(percent)) / 25)
        return REJECTED if number < 0 else min(5, round(number))
    except ValueError, OverflowError:
        return 0


def camera_name(make: str, model: str) -> str:
    """`NIKON CORPORATION` and `NIKON D70` are `NIKON D70`; `Apple` and `iPhone 7` are `Apple iPhone 7`."""
    if not model:
        return ""
    brand, model = _COMPANY.sub("", one_line(make)[:100]), one_line(model)
    named = any(word in model.lower().split() for word in brand.lower().split()) or "PENTAX" in model
    return model if named or not model else f"{brand} {model}".strip()


def lens_name(*names: str) -> str:
    """A camera that cannot tell its lens writes `----` or `0.0 mm f/0.0`."""
    return next((one_line(name) for name in names if not _NO_LENS.fullmatch(name[:100])), "")
