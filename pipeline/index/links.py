"""Which concept is whose parent, as a snapshot stores it."""

from typing import NamedTuple

import numpy as np

from pipeline.index.results import Status
from pipeline.index.snapshot import FACET_NUMBERS, Snapshot

Link = tuple[int, int, int]  # child, parent, facet


class LinkStatus(NamedTuple):
    status: Status
    relation: int | None  # its number in the snapshot; None if only a ruling speaks of it


class Links:
    """What the model alone thinks. `RuledLinks` answers the same questions with rulings laid over it."""

    def __init__(self, snapshot: Snapshot, approved_only: bool) -> None:
        self._snapshot = snapshot
        self.parents = [np.full(len(snapshot.category), -1, np.int32) for _ in FACET_NUMBERS]
        shown = snapshot.linked & ~(snapshot.induced & approved_only)
        for facet, parents in enumerate(self.parents):
            chosen = shown & (snapshot.facet == facet)
            parents[snapshot.child[chosen]] = snapshot.parent[chosen]
        # Those that have no parent by design, and so lie on no shelf: Europe, but not a town that has lost its own.
        roots = snapshot.seeded.copy()
        roots[snapshot.child[snapshot.linked]] = False
        self.roots = [roots for _ in FACET_NUMBERS]
        self.shelves = snapshot.shelves  # by category
        self.rejected: dict[tuple[int, int], int] = {}  # (child, ancestor) -> the position of the ruling

    def standings(self, child: int | None) -> dict[Link, LinkStatus]:
        """The relations that were learned or ruled on, shown or not: all, or those of one child."""
        snapshot = self._snapshot
        ends = (0, len(snapshot.category)) if child is None else (child, child + 1)
        numbers = np.arange(*snapshot.child.searchsorted(np.array(ends, np.int32)))
        columns = (snapshot.child, snapshot.parent, snapshot.facet, snapshot.induced, snapshot.linked)
        standings: dict[Link, LinkStatus] = {}
        for number, below, above, facet, induced, linked in zip(
            numbers.tolist(), *(column[numbers].tolist() for column in columns), strict=True
        ):
            if linked or (below, above, facet) not in standings:
                standings[below, above, facet] = LinkStatus(Status.PROPOSED if induced else Status.SEEDED, number)
        return standings
