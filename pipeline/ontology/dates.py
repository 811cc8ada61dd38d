"""The calendar seed (Schmitz 5.4): decade, year, month and day, with seasons and months beside them."""

import calendar
import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category, Facet
from pipeline.core.corpus import Corpus
from pipeline.ontology.draft import Seed, SeedPath
from pipeline.usage.arrays import rows_by_value

MONTHS = tuple(calendar.month_name[1:])
SEASONS = ("Winter", "Spring", "Summer", "Autumn")
TROPIC = 23.5  # degrees; nearer the equator the four seasons mean little
FIRST_ROOT_DECADE = 2000  # earlier decades share one root, or an archive would have twenty roots

_SEASONS = Seed("date:seasons", "Seasons")
_MONTHS = Seed("date:months", "Months")
_NUMBERED = {
    spelling: number
    for number, month in enumerate(MONTHS, 1)
    for spelling in (month.lower(), month[:3].lower(), f"{number:02}")
} | {"sept": 9}
_YEAR, _MONTH, _DAY = (
    r"(?P<year>(18|19)\d\d|20[0-3]\d)",
    rf"(?P<month>{'|'.join(_NUMBERED)})",
    r"(?P<day>[0-3]?\d)(st|nd|rd|th)?",
)
_NAMED_MONTH = rf"(?=[a-z]){_MONTH}"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        _YEAR,
        _NAMED_MONTH + _YEAR,
        _YEAR + _NAMED_MONTH,
        _YEAR + _MONTH + r"(?P<day>[0-3]\d)",
        _DAY + _NAMED_MONTH + _YEAR,
        _NAMED_MONTH + _DAY + _YEAR,
    )
]


def dated_photos(corpus: Corpus) -> Iterator[tuple[SeedPath, NDArray[np.int32]]]:
    """Each day, month and season in which photos were taken, with their rows."""
    taken = corpus.taken
    for day, rows in rows_by_value(taken, taken > 0):
        yield _date_path(day // 10_000, day // 100 % 100, day % 100), rows
    months = taken // 100 % 100
    for month, rows in rows_by_value(months, months > 0):
        yield _recurring_path(MONTHS[month - 1], _MONTHS), rows
    seasons = (months // 3 + 2 * (corpus.lat < 0)) % 4
    for season, rows in rows_by_value(seasons, (months > 0) & (np.abs(corpus.lat) > TROPIC)):
        yield _recurring_path(SEASONS[season], _SEASONS), rows


def named_date(name: str) -> SeedPath | None:
    """What a squashed tag such as `2015`, `july2015`, `1960s` or `fall` names."""
    if name == "fall" or name.title() in SEASONS:
        return _recurring_path("Autumn" if name == "fall" else name.title(), _SEASONS)
    if name.isalpha() and name in _NUMBERED:
        return _recurring_path(MONTHS[_NUMBERED[name] - 1], _MONTHS)
    if re.fullmatch(r"(18|19|20)\d0s", name):
        return _path(_date_path(int(name[:4]), 0, 0).seeds[1:])
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(name):
            parts = match.groupdict()
            day = int(parts.get("day", 0))
            return _date_path(int(parts["year"]), _NUMBERED.get(parts.get("month", ""), 0), day) if day <= 31 else None
    return None


def _date_path(year: int, month: int, day: int) -> SeedPath:
    decade = year // 10 * 10
    levels = [
        (month and day, f"{year}-{month:02}-{day:02}", f"{day} {MONTHS[month - 1]} {year}"),
        (month, f"{year}-{month:02}", f"{MONTHS[month - 1]} {year}"),
        (True, f"{year}", f"{year}"),
        (True, f"{decade}s", f"{decade}s"),
        (decade < FIRST_ROOT_DECADE, "earlier", f"Before {FIRST_ROOT_DECADE}"),
    ]
    return _path([Seed(f"date:{key}", label, Category.TIME) for known, key, label in levels if known])


def _recurring_path(label: str, heading: Seed) -> SeedPath:
    return _path([Seed(f"date:{label.lower()}", label, Category.TIME), heading])


def _path(seeds: Sequence[Seed]) -> SeedPath:
    return SeedPath(seeds, Facet.WHEN, "calendar")
