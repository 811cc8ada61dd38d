"""A selection's photos in order, a page at a time."""

import re
from itertools import islice

import numpy as np

from pipeline.core.errors import ClassTagError
from pipeline.index.bitmaps import Rows, every
from pipeline.index.results import Order, PhotoPage
from pipeline.index.snapshot import UNDATED, Snapshot
from pipeline.index.storage import Array

_WINDOW = 2048  # photos whose owners are mixed at once
_COVER_CANDIDATES = 24


class BadCursor(ClassTagError):
    def __init__(self) -> None:
        super().__init__("This cursor does not come from a page in this order.")


def page(snapshot: Snapshot, rows: Rows, order: Order, cursor: str | None, size: int) -> PhotoPage:
    """In date order the cursor names the last photo seen, so it keeps its place when the library changes."""
    if order == Order.RELEVANCE:
        start = _parse(cursor, r"(\d{1,12})")[0] if cursor else 0
        ids = snapshot.ids[_relevant(snapshot, rows, start, size)].tolist()
        return PhotoPage(ids, str(start + size) if start + size < len(rows) else None)
    found = (_newest if order == Order.NEWEST else _oldest)(snapshot, rows, cursor, size + 1)
    ids = snapshot.ids.take(found[:size]).tolist()
    return PhotoPage(ids, f"{-snapshot.age.item(found[size - 1])}-{ids[-1]}" if len(found) > size else None)


def covers(snapshot: Snapshot, rows: Rows, limit: int) -> Array:
    """A few rows from all over the selection."""
    pictured = rows if len(snapshot.pictured) == len(snapshot) else rows & snapshot.pictured or rows
    return _mixed(snapshot, every(pictured, 0, max(1, len(pictured) // max(limit, _COVER_CANDIDATES))))[:limit]


def turns(owners: Array) -> Array:
    """For each entry, how many earlier ones have the same owner."""
    order = owners.argsort(kind="stable")
    grouped = owners[order]
    result = np.empty(len(owners), np.intp)
    result[order] = np.arange(len(owners)) - grouped.searchsorted(grouped)
    return result


def _parse(cursor: str, pattern: str) -> list[int]:
    if not (parts := re.fullmatch(pattern, cursor, re.ASCII)):
        raise BadCursor
    return list(map(int, parts.groups()))


def _around(snapshot: Snapshot, cursor: str) -> tuple[int, int]:
    """The row of the cursor's photo and the next; or twice the row where it would be, if it is gone."""
    moment, key = _parse(cursor, r"(\d{1,18})-(\d{1,18})")
    start, stop = snapshot.age.searchsorted([-moment, 1 - moment]).tolist()
    before, after = (snapshot.ids[start:stop].searchsorted([key, key + 1]) + start).tolist()
    return before, after


def _newest(snapshot: Snapshot, rows: Rows, cursor: str | None, size: int) -> list[int]:
    return list(islice(rows.iter_equal_or_larger(_around(snapshot, cursor)[1] if cursor else 0), size))


def _oldest(snapshot: Snapshot, rows: Rows, cursor: str | None, size: int) -> list[int]:
    """Undated photos come last in this order too."""
    dated = len(snapshot.dated)
    spans = [(0, dated), (dated, len(snapshot))]
    if cursor:
        row = _around(snapshot, cursor)[0]
        is_dated = -int(cursor.partition("-")[0]) < UNDATED
        spans = [(0, row), spans[1]] if is_dated else [(dated, row)]
    found: list[int] = []
    for start, stop in spans:
        first, last = rows.range_cardinality(0, start), rows.range_cardinality(0, stop)
        found += [rows[rank] for rank in range(last - 1, first - 1, -1)[: size - len(found)]]
    return found


def _relevant(snapshot: Snapshot, rows: Rows, start: int, size: int) -> Array:
    """Photos with pictures first. They are dealt into windows like cards, so that each spans the whole selection."""
    found = [np.empty(0, np.int32)]
    for tier in (rows & snapshot.pictured, rows - snapshot.pictured):
        count = len(tier)
        windows = -(-count // _WINDOW)
        for window in range(windows):
            length = len(range(window, count, windows))
            if start < length:
                found.append(_mixed(snapshot, every(tier, window, windows))[start : start + size])
                size -= len(found[-1])
            if not size:
                return np.concatenate(found)
            start = max(start - length, 0)
    return np.concatenate(found)


def _mixed(snapshot: Snapshot, rows: Array) -> Array:
    """Every owner's best photo, then every owner's second best, and so on."""
    rows = rows[snapshot.rank[rows].argsort(kind="stable")]
    return rows[turns(snapshot.owner[rows]).argsort(kind="stable")]
