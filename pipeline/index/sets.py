"""The numbered sets of rows that get counted: concepts with their descendants, and the values of attributes."""

from abc import ABC, abstractmethod
from functools import partial

import numpy as np
from pyroaring import BitMap

from pipeline.index.attributes import Attribute
from pipeline.index.bitmaps import Rows
from pipeline.index.memo import Memo
from pipeline.index.shape import TreeShape
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array, Lists, hashes
from pipeline.index.unfiled import Unfiled

LARGE = 1024  # photos; a snapshot stores the bitmaps of sets so large, and smaller ones are quickly made


class Sets(ABC):
    """Their rows include private and replaced ones, so they are only ever used within a selection."""

    rows_at_once: int  # for `scan`
    scan_cost: float  # microseconds a row

    def __init__(self, snapshot: Snapshot, base_keys: Array, tail_keys: Array, bounds: Array, order: Array) -> None:
        self.snapshot = snapshot
        self.base_keys, self.keys = base_keys, base_keys + tail_keys  # for `Bitmaps`
        self.bounds = bounds  # no member has more photos for this audience
        self.order = order  # each member's place in the alphabet

    def rows(self, member: int) -> Rows:
        return self.snapshot.bitmaps.get(self.keys.item(member), partial(self._compute, member))

    def _compute(self, member: int) -> Rows:
        if (key := self.base_keys.item(member)) == self.keys.item(member):
            return self.base_rows(member)
        return self.snapshot.bitmaps.load(key, partial(self.base_rows, member)) | self.tail_rows(member)

    @abstractmethod
    def base_rows(self, member: int) -> Rows:
        """From the postings."""

    @abstractmethod
    def tail_rows(self, member: int) -> Rows: ...

    @abstractmethod
    def scan(self, members: Array, rows: Array) -> Array:
        """How many of these rows each member has, by looking at the rows."""


class ValueSets(Sets):
    """The photos that have each value of one attribute."""

    rows_at_once, scan_cost = 1 << 19, 0.006

    def __init__(self, snapshot: Snapshot, attribute: Attribute) -> None:
        self._values = values = snapshot.values[attribute]
        super().__init__(snapshot, values.base_keys, values.tail_keys, values.sizes, values.order)

    def base_rows(self, member: int) -> Rows:
        return self._values.base_rows(np.array([member]))

    def tail_rows(self, member: int) -> Rows:
        return self._values.tail_rows(np.array([member]))

    def scan(self, members: Array, rows: Array) -> Array:
        return self._values.count(rows).take(members)


class Subtrees(Sets):
    """Each concept with its descendants."""

    rows_at_once, scan_cost = 1 << 15, 0.08

    def __init__(self, snapshot: Snapshot, shape: TreeShape, carried: Array) -> None:
        self.terms, self.unfiled = shape.reach, Unfiled(snapshot, shape)
        self._concept_of = shape.concepts.concept_of
        self._slots: Memo[int, tuple[Array, Array, Lists]] = Memo(16)
        base_keys = self.terms.total("base keys", snapshot.terms.base_keys)
        tail_keys = self.terms.total("tail keys", snapshot.terms.tail_keys)
        lost = self.unfiled.by_concept
        tail_keys[list(lost)] += hashes("unfiled", [rows.serialize().hex() for rows in lost.values()])
        order = np.append(snapshot.concept_order, np.arange(len(snapshot.concept_order), len(shape.concepts)))
        super().__init__(snapshot, base_keys, tail_keys, self.terms.total("photos", carried), order)

    def _compute(self, member: int) -> Rows:
        rows = super()._compute(member)
        return rows - lost if (lost := self.unfiled.by_concept.get(member)) else rows

    def base_rows(self, member: int) -> Rows:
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
        rest = self.snapshot.terms.base_rows(terms[terms < len(self.snapshot.terms)])
        return rows | rest if rows else rest

    def tail_rows(self, member: int) -> Rows:
        terms = self.terms[member]
        return self.snapshot.terms.tail_rows(terms[terms < len(self.snapshot.terms)])

    def scan(self, members: Array, rows: Array) -> Array:
        _, relevant, slots_of = self._slots.get(id(members), lambda _: self._slots_of(members))
        terms, lengths = self.snapshot.filed.gather(rows)
        uses = relevant.take(terms).nonzero()[0]
        if self.unfiled.by_term:
            uses = uses[self.unfiled.standing(rows.repeat(lengths).take(uses), terms.take(uses))]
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
        by_term = self.terms.matrix(members).tocsc()
        return members, np.diff(by_term.indptr) > 0, Lists(by_term.indptr, by_term.indices)

    def _stored_below(self, terms: Array) -> list[list[int]]:
        """The concepts of these terms that have stored bitmaps, the largest first, and where those are."""
        concepts = self._concept_of[terms]
        concepts = np.unique(concepts[self.bounds[concepts] >= LARGE])
        concepts = concepts[np.argsort(-self.bounds[concepts])]
        positions = self.snapshot.bitmaps.lookup.find_all(self.base_keys[concepts])
        return np.column_stack([concepts, positions])[positions >= 0].tolist()
