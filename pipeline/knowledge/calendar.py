"""Dates as tags write them: `2015`, `july2015`, `4july2015`, `1960s`, `fall`."""

import calendar
import re
from typing import NamedTuple

MONTHS = tuple(calendar.month_name[1:])
SEASONS = ("Winter", "Spring", "Summer", "Autumn")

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


class WrittenDate(NamedTuple):
    """What is not written is 0 or empty."""

    year: int = 0
    month: int = 0
    day: int = 0
    season: str = ""
    decade: bool = False  # the ten years from `year`


def written_date(name: str) -> WrittenDate | None:
    """Of a squashed tag."""
    if name == "fall" or name.title() in SEASONS:
        return WrittenDate(season="Autumn" if name == "fall" else name.title())
    if name.isalpha():
        return WrittenDate(month=_NUMBERED[name]) if name in _NUMBERED else None
    if re.fullmatch(r"(18|19|20)\d0s", name):
        return WrittenDate(int(name[:4]), decade=True)
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(name):
            parts = match.groupdict()
            day = int(parts.get("day", 0))
            return WrittenDate(int(parts["year"]), _NUMBERED.get(parts.get("month", ""), 0), day) if day <= 31 else None
    return None
