"""Finding, exactly, the few of many sets that share the most photos with a selection."""

from functools import reduce
from operator import iadd

import numpy as np

from pipeline.index.bitmaps import Rows, chunks
from pipeline.index.sets import Sets
from pipeline.index.storage import Array

# What the two ways of counting cost, in microseconds. Only speed depends on them.
_SCAN, _SCAN_A_MEMBER = 50.0, 0.002
_PROBE, _PROBE_A_MILLION_ROWS = 0.3, 1.2

Counted = list[tuple[int, int]]  # (member, count)


class Contenders:
    """Sets that compete for the places in a list.

    A large selection is *probed*: intersected with each member's bitmap, the largest first, until the rest are too
    small to get in. A small one is *scanned*: each of its photos is counted for the members that it belongs to.
    """

    def __init__(self, sets: Sets, members: Array) -> None:
        self.sets = sets
        self.members = members[np.argsort(-sets.bounds[members], kind="stable")]
        self._keys = sets.keys[self.members]
        self._order = sets.order[self.members]
        self._descending = -sets.bounds[self.members]

    def top(self, rows: Rows, limit: int) -> Counted:
        """The members with the most of these rows, and at least one; of equals, the first in the alphabet first."""
        if not rows:
            return []
        probe = _PROBE + _PROBE_A_MILLION_ROWS * len(self.sets.snapshot) / 1e6
        affordable = (_SCAN + _SCAN_A_MEMBER * len(self.members) + self.sets.scan_cost * len(rows)) / probe
        best: list[tuple[int, int, int]] = []  # (-count, order, member)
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
        return [(member, -negative) for negative, _, member in best]

    def _probe(self, rows: Rows, start: int, stop: int) -> list[tuple[int, int, int]]:
        shared, loaded, load = rows.intersection_cardinality, self.sets.snapshot.bitmaps.peek, self.sets.rows
        part = slice(start, stop)
        probed = zip(self.members[part].tolist(), self._keys[part].tolist(), self._order[part].tolist(), strict=True)
        return [(-n, order, member) for member, key, order in probed if (n := shared(loaded(key) or load(member)))]

    def counts(self, rows: Rows) -> Array:
        """How many of these rows each member has."""
        return reduce(iadd, (self.sets.scan(self.members, chunk) for chunk in chunks(rows, self.sets.rows_at_once)))

    def _top_by_scan(self, rows: Rows, limit: int) -> Counted:
        counts = self.counts(rows)
        present = (counts > 0).nonzero()[0]
        order = self._order[present] - (counts[present] << 32)
        if len(order) > limit:
            kept = order.argpartition(limit)[:limit]
            present, order = present[kept], order[kept]
        present = present[order.argsort()]
        return list(zip(self.members[present].tolist(), counts[present].tolist(), strict=True))
