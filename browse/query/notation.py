"""How dates, areas and concepts are written in a URL. A reader raises `ValueError` with a sentence for the user."""

import calendar
import re
from datetime import date

from pipeline.index.filters import AnyOf, Area, Dates, Under

# Tags are case-folded, so no term holds this.
OR = " OR "
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


def read_date(text: str) -> int:
    """As yyyymmdd, with 00 for a month or day that is left out."""
    if not (match := _DATE.fullmatch(text)):
        raise ValueError("Give a date as 2015, 2015-07 or 2015-07-04.")
    try:
        date(*(int(part or 1) for part in match.groups()))
    except ValueError:
        raise ValueError("The calendar has no such date.") from None
    return int("".join(match.groups("00")))


def _parts(day: int) -> tuple[int, int, int]:
    return day // 10_000, day // 100 % 100, day % 100


def write_date(day: int) -> str:
    year, *rest = _parts(day)
    return "-".join([f"{year:04}", *(f"{part:02}" for part in rest if part)]) if day else ""


def name_date(day: int) -> str:
    year, month, day = _parts(day)
    return " ".join(str(part) for part in (day, calendar.month_abbr[month], year) if part)


def name_dates(dates: Dates) -> str:
    start, end = name_date(dates.start), name_date(dates.end)
    if not (start and end):
        return f"From {start}" if start else f"Until {end}"
    return start if start == end else f"{start} – {end}"


def last_day(end: int) -> int:
    """Orders the ends of ranges, where 00 means the whole month or year, and 0 means no end."""
    year, month, day = _parts(end)
    return (year or 9999) * 10_000 + (month or 99) * 100 + (day or 99)


def read_area(text: str) -> Area:
    try:
        west, south, east, north = map(float, text.split(","))
    except ValueError:
        raise ValueError("Give an area as west,south,east,north in degrees.") from None
    if not (abs(west) <= 180 and abs(east) <= 180 and -90 <= south < north <= 90):
        raise ValueError("Longitudes run from -180 to 180, and latitudes from -90 in the south to 90 in the north.")
    return Area(west, south, east, north)


def write_area(area: Area) -> str:
    return ",".join(str(float(edge)).removesuffix(".0") for edge in (area.west, area.south, area.east, area.north))


def read_concepts(text: str) -> Under | AnyOf:
    return any_of(text.split(OR))


def any_of(terms: list[str]) -> Under | AnyOf:
    members = tuple(map(Under, dict.fromkeys(terms)))
    return members[0] if len(members) == 1 else AnyOf(members)


def terms_of(concepts: Under | AnyOf) -> list[str]:
    members = concepts.filters if isinstance(concepts, AnyOf) else (concepts,)
    return [member.term for member in members if isinstance(member, Under)]
