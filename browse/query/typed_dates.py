"""Dates and ranges of dates as people type them in the search box."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from browse.query.notation import last_day
from pipeline.core.periods import date_parts
from pipeline.index.filters import Dates

_NUMERIC = ("%Y", "%Y-%m", "%Y-%m-%d", "%Y/%m", "%Y/%m/%d", "%m/%Y", "%d.%m.%Y")
_SPELT_OUT = tuple(pattern.replace("M", month) for pattern in ("%d M %Y", "M %d %Y", "M %Y") for month in ("%B", "%b"))
_JOINT = re.compile(r" ?(?:-|–|—|\.\.) ?| (?:to|through|until|till) ")
_BOUND = re.compile(r"(since|until|till|after|before) (.+)")


def typed_dates(phrase: str) -> Dates | None:
    """`2015-07`, `4th july 2015`, `1990s`, `2010-2015`, `since 2015`, `before may 1950` and the like."""
    if not re.search(r"\d{4}", phrase):
        return None
    phrase = re.sub(r"(?<=\d)(st|nd|rd|th)( of)?\b", "", phrase.casefold())
    return _period(phrase) or _range(phrase) or _bounded(phrase)


def overlap(ranges: Sequence[Dates]) -> Dates | None:
    shared = Dates(max(each.start for each in ranges), min((each.end for each in ranges), key=last_day))
    return shared if shared.start <= last_day(shared.end) else None


def _period(phrase: str) -> Dates | None:
    if decade := re.fullmatch(r"([1-9][0-9]{2}0)['’]?s", phrase):
        return Dates(int(decade[1]) * 10_000, (int(decade[1]) + 9) * 10_000)
    for pattern in _SPELT_OUT if " " in phrase else _NUMERIC:
        with suppress(ValueError):
            read = datetime.strptime(phrase, pattern)
            day = _number(read, has_month=pattern != "%Y", has_day="%d" in pattern)
            return Dates(day, day)
    return None


def _range(phrase: str) -> Dates | None:
    if between := re.fullmatch(r"between (.+) and (.+)", phrase):
        phrase = " to ".join(between.groups())
    # `2010-15`; up to 12 it has been read as a month.
    if (short := re.fullmatch(r"(\d\d)(\d\d)[-–](\d\d)", phrase)) and short[3] > short[2]:
        phrase = short.expand(r"\1\2-\1\3")
    for joint in _JOINT.finditer(phrase):
        if (first := _period(phrase[: joint.start()])) and (second := _period(phrase[joint.end() :])):
            return Dates(min(first.start, second.start), max(first.end, second.end, key=last_day))
    return None


def _bounded(phrase: str) -> Dates | None:
    if not (bound := _BOUND.fullmatch(phrase)) or not (period := _period(bound[2])):
        return None
    with suppress(OverflowError, ValueError):
        match bound[1]:
            case "since":
                return Dates(start=period.start)
            case "after":
                return Dates(start=_beside(period.end, later=True))
            case "before":
                return Dates(end=_beside(period.start, later=False))
        return Dates(end=period.end)
    return None


def _beside(period: int, *, later: bool) -> int:
    """The next or the previous year, month or day."""
    year, month, day = date_parts(period)
    length = 1 if day else 31 if month else 366
    moved = date(year, month or 1, day or 1) + timedelta(length if later else -1)
    return _number(moved, has_month=bool(month), has_day=bool(day))


def _number(day: date, *, has_month: bool, has_day: bool) -> int:
    return day.year * 10_000 + has_month * day.month * 100 + has_day * day.day
