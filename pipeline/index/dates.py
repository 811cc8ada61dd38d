"""Date ranges and the timeline.

A photo is of a year, month or day if it was taken then, or if the When tree has it there by a tag. So a range of dates
and the tree's calendar hold the same photos.
"""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date

import numpy as np
from pyroaring import BitMap

from pipeline.core.periods import date_parts, date_term
from pipeline.index.bitmaps import Rows, bitmap_of, span
from pipeline.index.filters import Dates
from pipeline.index.outline import VisibleTree
from pipeline.index.results import DateCount, DateCounts, Unit
from pipeline.index.snapshot import TICKS_A_DAY, UNDATED, Snapshot

_YEAR = 1_00_00  # in yyyymmdd
_FIRST, _LAST = _YEAR, 9999_12_31
_FIRST_TAGGED_YEAR = 1800
# A tag such as `1889` on one old building must not stretch the timeline.
_STRAYS = 0.01


_Periods = list[tuple[Dates, Rows]]


def rows_dated(outline: VisibleTree, dates: Dates) -> Rows:
    """Private ones too."""
    first, last = _first_day(max(dates.start, _FIRST)), _last_day(min(dates.end or _LAST, _LAST))
    years = [year.start for year, rows in _years(outline) if rows]
    terms = [date_term(period) for year in years for period in _within(year, first, last)]
    for decade in range(_FIRST_TAGGED_YEAR, date.today().year + 1, 10):
        if first <= _joined(decade, 1, 1) and _joined(decade + 9, 12, 31) <= last:
            terms.append(f"date:{decade}s")
    return BitMap.union(BitMap(_taken_in(outline.snapshot, dates)), *map(outline.rows_under, terms))


def timeline(outline: VisibleTree, rows: Rows, max_bars: int) -> DateCounts:
    """In the finest unit that needs at most `max_bars`, or else in years."""
    years = _without_strays(outline.snapshot, rows, _bars(rows, _years(outline)))
    found, dated = DateCounts(Unit.YEAR, years), sum(bar.count for bar in years)
    for unit, least_parts in ((Unit.MONTH, 12), (Unit.DAY, 28)):
        if (len(found.bars) - 2) * least_parts > max_bars:
            break
        bars = _bars(rows, [part for bar in found.bars for part in _parts(outline, bar.dates.start)])
        # Photos with vaguer dates are in no bar, which only a few may be.
        if len(bars) > max_bars or 2 * sum(bar.count for bar in bars) <= dated:
            break
        found = DateCounts(unit, bars)
    return found


def _years(outline: VisibleTree) -> _Periods:
    def make(_: int) -> _Periods:
        snapshot, this_year = outline.snapshot, date.today().year
        ages = np.append(snapshot.base_age[: snapshot.base_dated][-1:], snapshot.age[snapshot.base_size :])
        first = -int(ages[ages < UNDATED].max(initial=-this_year * _YEAR * TICKS_A_DAY)) // TICKS_A_DAY // _YEAR
        tagged = (year for year in range(_FIRST_TAGGED_YEAR, first) if outline.rows_under(date_term(year * _YEAR)))
        return [_period(outline, year * _YEAR) for year in range(next(tagged, first), this_year + 2)]

    return outline.periods.get(0, make)


def _parts(outline: VisibleTree, period: int) -> _Periods:
    return outline.periods.get(period, lambda _: [_period(outline, part) for part in _parts_of(period)])


def _period(outline: VisibleTree, period: int) -> tuple[Dates, Rows]:
    taken = _between(outline.snapshot, period, _last_day(period) + 1)
    return Dates(period, period), taken | outline.rows_under(date_term(period))


def _without_strays(snapshot: Snapshot, rows: Rows, years: list[DateCount]) -> list[DateCount]:
    few = _STRAYS * sum(bar.count for bar in years)
    for place, bar in enumerate(years):
        if bar.count > few or (bar.count and rows.intersect(_taken_in(snapshot, bar.dates))):
            return years[place:]
    return years


def _taken_in(snapshot: Snapshot, dates: Dates) -> Rows:
    # A photo known only by its year or month is filed just before that period's first day.
    year, month, day = date_parts(max(dates.start, _FIRST))
    start = _joined(year, 0 if month <= 1 and day <= 1 else month, 0 if day <= 1 else day)
    year, month, day = date_parts(min(dates.end or _LAST, _LAST))
    whole_month = not 1 <= month <= 12 or day == 0 or day >= monthrange(year, month)[1]
    whole_year = month == 0 or (month >= 12 and whole_month)
    end = _joined(year, 99 if whole_year else month, 99 if whole_month else day)
    rows = _between(snapshot, start, end + 1)
    for whole, period in ((whole_year, _joined(year, 0, 0)), (whole_month, _joined(year, month, 0))):
        if not whole:
            rows = rows - _between(snapshot, period, period + 1)
    return rows


def _bars(rows: Rows, periods: _Periods) -> list[DateCount]:
    """From the first that has any of the rows to the last."""
    counts = [rows.intersection_cardinality(within) if within else 0 for _, within in periods]
    filled = [place for place, count in enumerate(counts) if count] or [0, -1]
    return [DateCount(periods[place][0], counts[place]) for place in range(filled[0], filled[-1] + 1)]


def _within(period: int, first: int, last: int) -> Iterator[int]:
    """The period, if all of it lies between these days, or else those of its parts that do."""
    if first <= _first_day(period) and _last_day(period) <= last:
        yield period
    elif first <= _last_day(period) and _first_day(period) <= last:
        for part in _parts_of(period):
            yield from _within(part, first, last)


def _between(snapshot: Snapshot, start: int, stop: int) -> Rows:
    """The rows taken on or after one day and before another. The base's rows are in date order."""
    least, most = edges = np.array([stop, start], np.int64) * -TICKS_A_DAY
    rows = span(*snapshot.base_age.searchsorted(edges, "right").tolist())
    if snapshot.tail:
        ages = snapshot.age[snapshot.base_size :]
        rows |= bitmap_of(((ages > least) & (ages <= most)).nonzero()[0] + snapshot.base_size)
    return rows


def _parts_of(period: int) -> range:
    """A year's months, or a month's days."""
    if period % _YEAR:
        return range(period + 1, _last_day(period) + 1)
    return range(period + 1_00, period + 13_00, 1_00)


def _first_day(period: int) -> int:
    year, month, day = date_parts(period)
    return _joined(year, month or 1, day or 1)


def _last_day(period: int) -> int:
    year, month, day = date_parts(period)
    return _joined(year, month or 12, day or monthrange(year, min(month, 12) or 12)[1])


def _joined(year: int, month: int, day: int) -> int:
    return year * _YEAR + month * 1_00 + day
