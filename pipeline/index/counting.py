"""Finding, exactly, the few of many sets that share the most photos with a selection."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_array

from pipeline.index.bitmaps import Rows, rows_of, union
from pipeline.index.snapshot import Labelled, Snapshot
from pipeline.index.storage import Array, Lists

# What the two ways of counting cost, in microseconds. Only speed depends on them.
_SCAN, _SCAN_A_ROW = 50.0, 0.1
_PROBE, _PROBE_A_MILLION_ROWS = 1.0, 1.5
_ROWS_AT_ONCE = 1 << 16

Counted = list[tuple[int, int]]  # (member, count)


@dataclass(frozen=True)
class Sets:
    """Numbered sets of rows, each the union of some postings."""

    snapshot: Snapshot
    postings: Lists
    parts: Callable[[int], Array]  # the postings of a member
    keys: Array  # for `Bitmaps`
    bounds: Array  # no member has more photos for this audience

    def compute(self, member: int) -> Rows:
        return union(self.postings, self.parts(member))

    def rows(self, member: int) -> Rows:
        return self.snapshot.bitmaps.get(self.keys.item(member), partial(self.compute, member))


class Group:
    """Sets that compete for the places in a list.

    A large selection is *probed*: intersected with each member's bitmap, the largest first, until the rest are too
    small to get in. A small one is *scanned*: each of its photos is counted for the members that it belongs to.
    """

    def __init__(self, sets: Sets, members: Array) -> None:
        self.sets = sets
        self.members = members[np.argsort(-sets.bounds[members], kind="stable")]
        self._keys = sets.keys[self.members]
        self._descending = -sets.bounds[self.members]

    def scan(self, rows: Array) -> Array:
        """How many of these rows each member has."""
        raise NotImplementedError

    def top(self, rows: Rows, limit: int) -> Counted:
        """The members with the most of these rows, and at least one; of equals, the lower number first."""
        probe = _PROBE + _PROBE_A_MILLION_ROWS * len(self.sets.snapshot) / 1e6
        affordable = (_SCAN + _SCAN_A_ROW * len(rows)) / probe
        best: list[tuple[int, int]] = []  # (-count, member)
        done, needed, step = 0, len(self.members), limit + limit // 2
        while done < needed:
            # The bar usually rises after the first few probes, so a quarter of a scan's price is risked on them.
            if needed - done > affordable and done + step > affordable / 4:
                return self._top_by_scan(rows, limit)
            stop = min(done + step, needed)
            best = sorted(best + self._probe(rows, done, stop))[:limit]
            done, step = stop, step * 2
            if done < needed and len(best) == limit:
                needed = int(self._descending.searchsorted(best[-1][0], "right"))
        return [(member, -negative) for negative, member in best]

    def _probe(self, rows: Rows, start: int, stop: int) -> list[tuple[int, int]]:
        shared, loaded, load = rows.intersection_cardinality, self.sets.snapshot.bitmaps.peek, self.sets.rows
        pairs = zip(self.members[start:stop].tolist(), self._keys[start:stop].tolist(), strict=True)
        return [(-count, member) for member, key in pairs if (count := shared(loaded(key) or load(member)))]

    def counts(self, rows: Rows) -> Array:
        numbers = rows_of(rows)
        counts = self.scan(numbers[:_ROWS_AT_ONCE])
        for start in range(_ROWS_AT_ONCE, len(numbers), _ROWS_AT_ONCE):
            counts += self.scan(numbers[start : start + _ROWS_AT_ONCE])
        return counts

    def _top_by_scan(self, rows: Rows, limit: int) -> Counted:
        counts = self.counts(rows)
        present = (counts > 0).nonzero()[0]
        order = self.members[present] - (counts[present] << 32)
        if len(order) > limit:
            order = np.partition(order, limit)[:limit]
        return [(key & 0xFFFFFFFF, -(key >> 32)) for key in sorted(order.tolist())]


class ConceptGroup(Group):
    def __init__(self, sets: Sets, members: Array, reach: csr_array) -> None:
        super().__init__(sets, members)
        self._reach = reach

    @cached_property
    def _slots(self) -> tuple[Array, Lists]:
        """For each term, whether it is under any member, and the positions of those that it is under."""
        by_term = self._reach[self.members].tocsc()
        return np.diff(by_term.indptr) > 0, Lists(by_term.indptr, by_term.indices)

    def scan(self, rows: Array) -> Array:
        relevant, slots_of = self._slots
        terms, lengths = self.sets.snapshot.filed.gather(rows)
        uses = relevant.take(terms).nonzero()[0]
        slots, repeats = slots_of.gather(terms.take(uses))
        # A photo counts once for a member, however many of its terms are under it.
        pairs = (np.arange(len(rows)) << 32).repeat(lengths).take(uses).repeat(repeats) | slots
        pairs.sort()
        first = np.ones(len(pairs), np.bool_)
        first[1:] = pairs[1:] != pairs[:-1]
        return np.bincount(pairs[first] & 0xFFFFFFFF, minlength=len(self.members))


class ColumnGroup(Group):
    """Owners or licences: a photo has one at most."""

    def __init__(self, sets: Sets, members: Array, column: Array) -> None:
        super().__init__(sets, members)
        self.column = column

    @classmethod
    def of(cls, snapshot: Snapshot, values: Labelled, column: Array) -> "ColumnGroup":
        numbers = np.arange(len(values))
        sizes = np.diff(values.postings.starts)
        sets = Sets(snapshot, values.postings, lambda member: numbers[member : member + 1], values.hashes, sizes)
        return cls(sets, numbers, column)

    def scan(self, rows: Array) -> Array:
        return np.bincount(self.column.take(rows) + 1, minlength=len(self.sets.keys) + 1)[1:].take(self.members)
