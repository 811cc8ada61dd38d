"""The numbered sets of rows that get counted: concepts with their descendants, owners and licences."""

from abc import ABC, abstractmethod
from functools import partial

import numpy as np
from pyroaring import BitMap
from scipy.sparse import csr_array, eye_array

from pipeline.index.bitmaps import Rows, bitmap_of, union
from pipeline.index.concepts import Concepts
from pipeline.index.memo import Memo
from pipeline.index.snapshot import Labelled, Snapshot
from pipeline.index.storage import Array, Lists

LARGE = 1024  # photos; a snapshot stores the bitmaps of sets so large, and smaller ones are quickly made


class Sets(ABC):
    """Their rows include private ones, so they are only ever used within a selection."""

    rows_at_once: int  # for `scan`
    scan_cost: float  # microseconds a row

    def __init__(self, snapshot: Snapshot, keys: Array, bounds: Array) -> None:
        self.snapshot = snapshot
        self.keys = keys  # for `Bitmaps`
        self.bounds = bounds  # no member has more photos for this audience

    def rows(self, member: int) -> Rows:
        return self.snapshot.bitmaps.get(self.keys.item(member), partial(self.compute, member))

    @abstractmethod
    def compute(self, member: int) -> Rows:
        """From the postings."""

    @abstractmethod
    def scan(self, members: Array, rows: Array) -> Array:
        """How many of these rows each member has, by looking at the rows."""


class Column(Sets):
    """Owners or licences: a photo has one at most."""

    rows_at_once, scan_cost = 1 << 19, 0.006

    def __init__(self, snapshot: Snapshot, values: Labelled, codes: Array) -> None:
        super().__init__(snapshot, values.hashes, np.diff(values.postings.starts))
        self._postings, self._codes = values.postings, codes

    def compute(self, member: int) -> Rows:
        return bitmap_of(self._postings[member])

    def scan(self, members: Array, rows: Array) -> Array:
        return np.bincount(self._codes.take(rows) + 1, minlength=len(self.keys) + 1)[1:].take(members)


class Subtrees(Sets):
    """Each concept with its descendants.

    They are followed through all facets: Wizard Island is in Crater Lake, so its photos count wherever Crater Lake's
    do, and no parent ever has fewer photos than its child.
    """

    rows_at_once, scan_cost = 1 << 15, 0.08

    def __init__(self, concepts: Concepts, forests: list[Array], carried: Array) -> None:
        snapshot, size = concepts.snapshot, len(concepts)
        below = sum((_incidence(parents, size) for parents in forests), eye_array(size, dtype=np.bool_, format="csr"))
        while (deeper := below @ below).nnz > below.nnz:
            below = deeper
        self.reach = below @ _incidence(concepts.concept_of, size)  # concepts × the terms at or below them
        self.terms = Lists(self.reach.indptr, self.reach.indices)
        self._concept_of = concepts.concept_of
        self._has_postings = concepts.by_term(snapshot.carried) > 0
        self._slots: Memo[int, tuple[Array, Array, Lists]] = Memo(16)
        keys = self.reach @ (concepts.by_term(snapshot.terms.hashes) * self._has_postings)
        super().__init__(snapshot, keys, self.reach @ carried)

    def compute(self, member: int) -> Rows:
        terms, rows = self.terms[member], BitMap()
        if self.bounds[member] >= LARGE:
            # A decision has changed it, but has left most of its descendants' stored bitmaps right.
            wanted = np.zeros(len(self._concept_of), np.bool_)
            wanted[terms] = True
            for descendant, position in self._stored_below(terms):
                if wanted[covered := self.terms[descendant]].any():
                    rows |= self.snapshot.bitmaps.read(position)
                    wanted[covered] = False
            terms = wanted.nonzero()[0]
        rest = union(self.snapshot.terms.postings, terms[self._has_postings[terms]])
        return rows | rest if rows else rest

    def scan(self, members: Array, rows: Array) -> Array:
        _, relevant, slots_of = self._slots.get(id(members), lambda _: self._slots_of(members))
        terms, lengths = self.snapshot.filed.gather(rows)
        uses = relevant.take(terms).nonzero()[0]
        slots, repeats = slots_of.gather(terms.take(uses))
        # A photo counts once for a member, however many of its terms are under it.
        pairs = (np.arange(len(rows)) << 32).repeat(lengths).take(uses).repeat(repeats) | slots
        pairs.sort()
        first = np.ones(len(pairs), np.bool_)
        first[1:] = pairs[1:] != pairs[:-1]
        return np.bincount(pairs.compress(first) & 0xFFFFFFFF, minlength=len(members))

    def _slots_of(self, members: Array) -> tuple[Array, Array, Lists]:
        """For each term, whether it is under any member, and the positions of those that it is under.

        The members are kept with them, so that no other array can get their `id`.
        """
        by_term = self.reach[members].tocsc()
        return members, np.diff(by_term.indptr) > 0, Lists(by_term.indptr, by_term.indices)

    def _stored_below(self, terms: Array) -> list[list[int]]:
        """The concepts of these terms that have stored bitmaps, the largest first, and where those are."""
        concepts = self._concept_of[terms]
        concepts = np.unique(concepts[self.bounds[concepts] >= LARGE])
        concepts = concepts[np.argsort(-self.bounds[concepts])]
        positions = self.snapshot.bitmaps.lookup.find_all(self.keys[concepts])
        return np.column_stack([concepts, positions])[positions >= 0].tolist()


def _incidence(owners: Array, size: int) -> csr_array:
    owned = (owners >= 0).nonzero()[0].astype(np.int32)
    return csr_array((np.ones(len(owned), np.bool_), (owners[owned], owned)), shape=(size, len(owners)))
