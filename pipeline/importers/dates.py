"""Dates as machines write them, read as the photographer's clock and only as far as they are known."""

import re
from datetime import UTC, datetime

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?)(?:[T ]+(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?"
    r" ?(?:Z|UTC|GMT)?(?:[+-]\d\d(?::?\d\d)?)?)?)?",
    re.ASCII,
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[T_ ]?(\d\d)(\d\d)(\d\d)(?:[+-]\d{4})?)?Z?", re.ASCII)
_UNIX = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?", re.ASCII)
_ZONE = re.compile(r"(?:^|:\d\d(?:\.\d+)? ?|\d{6})(?:Z|([+-](?:0\d|1[0-4])):?([0-5]\d)?)$", re.ASCII)
# The start of Unix time and of FAT's, also as seen from another zone. Noon is rather the date given to a scan.
_EPOCH = re.compile(r"(19[78]0-01-01 0.|19[67]9-12-31 (1[4-9]|2.)):[03]0:00|1969-12-31 23:59:59")
_WHOLE = len("2015-07-04 10:11:12")
FIRST_YEAR = 1000


def read_date(text: str) -> str:
    """The date in the form of `PhotoRecord`; empty for a blank or zeroed one. Raises ValueError for a non-date."""
    if len(text) == _WHOLE and text[4::3] == "-- ::" and text[0] != "0" and "-00" not in text:
        datetime.fromisoformat(text)
        return text
    text = text.strip()
    if not text.strip("0:-/.T Z"):
        return ""
    if match := _COMPACT.fullmatch(text) or _YEAR_FIRST.fullmatch(text):
        return from_parts(*(int(part) for part in match.groups() if part))
    if match := _UNIX.fullmatch(text):
        return from_unix(int(match[1]))
    raise ValueError(text)


def is_epoch(date: str) -> bool:
    """Whether it is what programs write for a time of zero."""
    return bool(_EPOCH.fullmatch(date))


def read_zone(text: str) -> str:
    """The offset from UTC that ends a time, as `+09:00`."""
    match = _ZONE.search(text.strip())
    return f"{match[1] or '+00'}:{match[2] or '00'}" if match else ""


def from_parts(year: int, month: int = 0, day: int = 0, *time: int) -> str:
    """A month or day of 0 is unknown."""
    if year < FIRST_YEAR:
        raise ValueError(year)
    text = datetime(year, month or 1, day or 1, *time).isoformat(" ")  # type: ignore[arg-type]
    return text[:4] if not month else text[:7] if not day else text if time else text[:10]


def from_unix(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")
