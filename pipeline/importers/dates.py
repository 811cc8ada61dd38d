"""Dates as machines write them, read as the photographer's clock and only as far as they are known."""

import re
from datetime import UTC, datetime

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?)(?:[T ]+(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?)?)?"
    r" ?(?:Z|UTC|GMT)?(?:[+-]\d\d(?::?\d\d)?)?",
    re.ASCII,
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[T_ ]?(\d\d)(\d\d)(\d\d))?Z?", re.ASCII)
_UNIX = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?", re.ASCII)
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


def date_or_none(text: str) -> str:
    """For cameras' fields, where nonsense is common and means that the clock was not set."""
    try:
        return read_date(text)
    except ValueError:
        return ""


def from_parts(year: int, month: int = 0, day: int = 0, *time: int) -> str:
    """A month or day of 0 is unknown."""
    if year < FIRST_YEAR:
        raise ValueError(year)
    text = datetime(year, month or 1, day or 1, *time).isoformat(" ")  # type: ignore[arg-type]
    return text[:4] if not month else text[:7] if not day else text if time else text[:10]


def from_unix(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")
