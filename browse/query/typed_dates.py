"""Dates and ranges of dates as people type them in the search box."""

import re
from contextlib import suppress
from datetime import datetime

from browse.query.notation import last_day, read_date
from pipeline.index.filters import Dates

_DAY = r"\d{4}(?:-\d\d){0,2}"
_RANGE = re.compile(rf"(?:between (?=.* and ))?({_DAY}) ?(?:-|–|\.\.|to|and) ?({_DAY})")
_BOUND = re.compile(rf"(since|until) ({_DAY})|(after|before) (\d{{4}})")
_SPELT_OUT = [pattern.replace("M", month) for pattern in ("%d M %Y", "M %d %Y", "M %Y") for month in ("%B", "%b")]


def typed_dates(phrase: str) -> Dates | None:
    """`2015-07`, `4th july 2015`, `2010-2015`, `since 2015`, `before 1950` and the like."""
    phrase = phrase.casefold()
    with suppress(ValueError):
        if re.fullmatch(_DAY, phrase):
            return Dates(read_date(phrase), read_date(phrase))
        if match := _RANGE.fullmatch(phrase):
            return Dates(*sorted(map(read_date, match.groups())))
        if match := _BOUND.fullmatch(phrase):
            side, day = (part for part in match.groups() if part)
            bound = read_date(f"{int(day) + (1 if side == 'after' else -1):04}" if match[3] else day)
            return Dates(start=bound) if side in ("since", "after") else Dates(end=bound)
    return _spelt_out(re.sub(r"(?<=\d)(st|nd|rd|th)( of)?\b", "", phrase)) if phrase[-4:].isdecimal() else None


def _spelt_out(phrase: str) -> Dates | None:
    for pattern in _SPELT_OUT:
        with suppress(ValueError):
            read = datetime.strptime(phrase, pattern)
            day = read.year * 10_000 + read.month * 100 + (read.day if "%d" in pattern else 0)
            return Dates(day, day)
    return None


def joined(first: Dates, second: Dates) -> Dates:
    """What two ranges share; or if that is nothing, all from the one to the other."""
    starts, ends = sorted([first.start, second.start]), sorted([first.end, second.end], key=last_day)
    return Dates(starts[1], ends[0]) if starts[1] <= last_day(ends[0]) else Dates(starts[0], ends[1])
