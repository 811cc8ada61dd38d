"""A selection's photos in order, a page at a time."""

import re
from bisect import bisect_left
from itertools import islice

import numpy as np

from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import because
from pipeline.index.bitmaps import Rows, every, rows_of
from pipeline.index.ranking import Ranking
from pipeline.index.results import Order, PhotoPage
from pipeline.index.snapshot import UNDATED, Snapshot
from pipeline.index.storage import Array

_WINDOW = 2048  # photos that are put in order at once
_COVER_CANDIDATES = 200


class BadCursor(ClassTagError):
    def __init__(self) -> None:
        super().__init__(because("This cursor does not come from a page in this order."))


def page(snapshot: Snapshot, rows: Rows, ranking: Ranking, order: Order, cursor: str | None, size: int) -> PhotoPage:
    """In date order the cursor names the last photo seen, so it keeps its place when the library changes."""
    if order == Order.RELEVANCE:
        start = _parse(cursor, r"(\d{1,12})")[0] if cursor else 0
        ids = snapshot.ids[_relevant(snapshot, rows, ranking, start, size)].tolist()
        return PhotoPage(ids, str(start + size) if start + size < len(rows) else None)
    last = _parse(cursor, r"(\d{1,18})-(\d{1,18})") if cursor else None
    found = (_newest if order == Order.NEWEST else _oldest)(snapshot, rows, last, size + 1)
    if snapshot.tail and len(tail := snapshot.tail_of(rows)):
        found = _with_tail(snapshot, found, tail, order, last, size + 1)
    ids = snapshot.ids.take(found[:size]).tolist()
    return PhotoPage(ids, f"{-snapshot.age.item(found[size - 1])}-{ids[-1]}" if len(found) > size else None)


def covers(snapshot: Snapshot, rows: Rows, ranking: Ranking, limit: int) -> Array:
    """The best few of a sample from all over the selection."""
    pictured = rows if len(snapshot.pictured) == len(snapshot) else rows & snapshot.pictured or rows
    return ranking.best_first(every(pictured, 0, max(1, len(pictured) // max(limit, _COVER_CANDIDATES))))[:limit]


def _parse(cursor: str, pattern: str) -> list[int]:
    if not (parts := re.fullmatch(pattern, cursor, re.ASCII)):
        raise BadCursor
    return list(map(int, parts.groups()))


def _around(snapshot: Snapshot, last: list[int]) -> tuple[int, int]:
    """The base's row of the cursor's photo and the next; or twice the row where it would be, if it is not there."""
    moment, key = last
    start, stop = snapshot.base_age.searchsorted([-moment, 1 - moment]).tolist()
    before, after = (snapshot.ids[start:stop].searchsorted([key, key + 1]) + start).tolist()
    return before, after


def _newest(snapshot: Snapshot, rows: Rows, last: list[int] | None, size: int) -> list[int]:
    found = list(islice(rows.iter_equal_or_larger(_around(snapshot, last)[1] if last else 0), size))
    return found[: bisect_left(found, snapshot.base_size)]


def _oldest(snapshot: Snapshot, rows: Rows, last: list[int] | None, size: int) -> list[int]:
    """Undated photos come last in this order too."""
    dated = snapshot.base_dated
    spans = [(0, dated), (dated, snapshot.base_size)]
    if last:
        row = _around(snapshot, last)[0]
        spans = [(0, row), spans[1]] if -last[0] < UNDATED else [(dated, row)]
    found: list[int] = []
    for start, stop in spans:
        first, end = rows.range_cardinality(0, start), rows.range_cardinality(0, stop)
        found += [rows[rank] for rank in range(end - 1, first - 1, -1)[: size - len(found)]]
    return found


def _with_tail(
    snapshot: Snapshot, base: list[int], tail: Array, order: Order, last: list[int] | None, size: int
) -> list[int]:
    """Merge the tail's rows, which are in no order, into a page of the base's."""
    direction = 1 if order == Order.NEWEST else -1

    def sortable(ages: Array) -> Array:
        return ages if order == Order.NEWEST else np.where(ages < UNDATED, 0, 2**62) - ages

    moments = sortable(snapshot.age.take(tail))
    if len(base) == size:
        near = (moments <= sortable(snapshot.age[base[-1]])).nonzero()[0]
        tail, moments = tail[near], moments[near]
    if last:
        seen, keys = sortable(np.array(-last[0])), snapshot.ids.take(tail) * direction
        tail = tail[(moments > seen) | ((moments == seen) & (keys > last[1] * direction))]
    if not len(tail):
        return base
    rows = np.append(np.array(base, np.int32), tail)
    return rows[np.lexsort((snapshot.ids.take(rows) * direction, sortable(snapshot.age.take(rows))))[:size]].tolist()


def _relevant(snapshot: Snapshot, rows: Rows, ranking: Ranking, start: int, size: int) -> Array:
    """Photos with pictures first. They are dealt into windows like cards, so that each spans the whole selection."""
    if ranking.described:
        return ranking.best_first(rows_of(rows))[start : start + size]
    found = [np.empty(0, np.int32)]
    for tier in (rows & snapshot.pictured, rows - snapshot.pictured):
        count = len(tier)
        windows = -(-count // _WINDOW)
        for window in range(windows):
            length = len(range(window, count, windows))
            if start < length:
                found.append(ranking.best_first(every(tier, window, windows))[start : start + size])
                size -= len(found[-1])
            if not size:
                return np.concatenate(found)
            start = max(start - length, 0)
    return np.concatenate(found)
