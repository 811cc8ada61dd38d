"""Date ranges and the timeline. The base's rows are in date order, so both come down to finding where a day starts."""

from calendar import monthrange

import numpy as np

from pipeline.index.bitmaps import Rows, bitmap_of, span
from pipeline.index.filters import Dates
from pipeline.index.results import DateCount, DateCounts, Unit
from pipeline.index.snapshot import TICKS_A_DAY, UNDATED, Snapshot
from pipeline.index.storage import Array

_FIRST, _LAST = 1_00_00, 9999_00_00
_LENGTH = {Unit.YEAR: 1_00_00, Unit.MONTH: 1_00, Unit.DAY: 1}  # in yyyymmdd


def taken_in(snapshot: Snapshot, dates: Dates) -> Rows:
    # A photo known only by its year or month is filed just before that period's first day.
    year, month, day = _parts(max(dates.start, _FIRST))
    start = _date(year, 0 if month <= 1 and day <= 1 else month, 0 if day <= 1 else day)
    year, month, day = _parts(min(dates.end or _LAST, _LAST + 12_31))
    whole_month = not 1 <= month <= 12 or day == 0 or day >= monthrange(year, month)[1]
    whole_year = month == 0 or (month >= 12 and whole_month)
    end = _date(year, 99 if whole_year else month, 99 if whole_month else day)
    rows = _between(snapshot, start, end + 1)
    for whole, period in ((whole_year, _date(year, 0, 0)), (whole_month, _date(year, month, 0))):
        if not whole:
            rows = rows - _between(snapshot, period, period + 1)
    return rows


def timeline(snapshot: Snapshot, rows: Rows, max_bars: int) -> DateCounts:
    """In the finest unit that needs at most `max_bars`, or else in years."""
    in_base, tail = rows.range_cardinality(0, snapshot.base_dated), snapshot.age.take(snapshot.tail_of(rows))
    tail = np.sort(tail[tail < UNDATED])
    dated = in_base + len(tail)
    if not dated:
        return DateCounts(Unit.YEAR, [])
    ends = [snapshot.age.item(rows[rank]) for rank in ((0, in_base - 1) if in_base else ())]
    ends += tail[:1].tolist() + tail[-1:].tolist()
    first, last = -max(ends) // TICKS_A_DAY, -min(ends) // TICKS_A_DAY
    periods = {Unit.YEAR: [_date(year, 0, 0) for year in range(first // 1_00_00, last // 1_00_00 + 1)]}
    if len(periods[Unit.YEAR]) <= max_bars:
        months = [year + month * 1_00 for year in periods[Unit.YEAR] for month in range(1, 13)]
        periods[Unit.MONTH] = [month for month in months if first // 1_00 <= month // 1_00 <= last // 1_00]
        if len(periods[Unit.MONTH]) <= max_bars:
            days = [
                month + day + 1 for month in periods[Unit.MONTH] for day in range(monthrange(*_parts(month)[:2])[1])
            ]
            periods[Unit.DAY] = [day for day in days if first <= day <= last]
    for unit in (Unit.DAY, Unit.MONTH):
        if len(periods.get(unit, ())) <= max_bars:
            bars = _bars(snapshot, rows, tail, periods.get(unit, []), unit)
            # Photos with vaguer dates are in no bar, which only a few may be.
            if 2 * sum(bar.count for bar in bars) > dated:
                return DateCounts(unit, bars)
    return DateCounts(Unit.YEAR, _bars(snapshot, rows, tail, periods[Unit.YEAR], Unit.YEAR))


def _bars(snapshot: Snapshot, rows: Rows, tail: Array, periods: list[int], unit: Unit) -> list[DateCount]:
    """`tail` has the sorted ages of the rows in the tail."""
    edges = _ages([[period + _LENGTH[unit] for period in periods], periods])
    starts, stops = snapshot.base_age.searchsorted(edges, "right").tolist()
    in_tail = np.diff(tail.searchsorted(edges, "right"), axis=0)[0].tolist()
    return [
        DateCount(Dates(period, period), rows.range_cardinality(start, stop) + more)
        for period, start, stop, more in zip(periods, starts, stops, in_tail, strict=True)
    ]


def _between(snapshot: Snapshot, start: int, stop: int) -> Rows:
    """The rows taken on or after one day and before another."""
    least, most = edges = _ages([stop, start])
    rows = span(*snapshot.base_age.searchsorted(edges, "right").tolist())
    if snapshot.tail:
        ages = snapshot.age[snapshot.base_size :]
        rows |= bitmap_of(((ages > least) & (ages <= most)).nonzero()[0] + snapshot.base_size)
    return rows


def _ages(days: list[int] | list[list[int]]) -> Array:
    """The greatest age that a photo taken on each day can have."""
    return np.array(days, np.int64) * -TICKS_A_DAY


def _parts(date: int) -> tuple[int, int, int]:
    return date // 1_00_00, date // 1_00 % 1_00, date % 1_00


def _date(year: int, month: int, day: int) -> int:
    return year * 1_00_00 + month * 1_00 + day
