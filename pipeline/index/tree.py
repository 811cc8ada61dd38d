"""A snapshot with the rulings laid over it: the one place where they take effect, with no rebuild."""

import threading
from collections.abc import Sequence
from copy import copy

import numpy as np

from pipeline.core.rulings import Ruling
from pipeline.index.attributes import RESTRICTED
from pipeline.index.catalogue import Catalogue
from pipeline.index.concepts import Concepts
from pipeline.index.links import Links
from pipeline.index.outline import VisibleTree, known_terms
from pipeline.index.reach import Closure
from pipeline.index.ruled_concepts import RuledConcepts
from pipeline.index.ruled_links import RuledLinks
from pipeline.index.shape import TreeShape
from pipeline.index.snapshot import Snapshot


class Tree:
    def __init__(
        self,
        snapshot: Snapshot,
        rulings: Sequence[Ruling] = (),
        approved_only: bool = False,
        withheld: frozenset[str] = RESTRICTED,
        imported: Sequence[Ruling] = (),
    ) -> None:
        """Three layers: what the model thinks, the `imported` hierarchies, and the decisions' `rulings`.

        Rulings on terms that have vanished are skipped. With `approved_only`, induced relations need approval. Only
        admins see the columns that are `withheld`.
        """
        self.snapshot, self._rulings, self._imported = snapshot, rulings, imported
        self._approved_only, self._withheld = approved_only, withheld
        self._closures: dict[bool, Closure] = {}  # the latest for each audience, shared with the trees made from this
        self._lock = threading.Lock()
        self._lay_imported()
        self._lay_rulings()

    def with_rulings(self, rulings: Sequence[Ruling]) -> Tree:
        """Other decisions over the same lower layers."""
        new = copy(self)
        new._rulings = rulings
        new._lay_rulings()
        return new

    def following(self, snapshot: Snapshot) -> Tree:
        """The same rulings, over this one's snapshot with a longer tail."""
        if snapshot is self.snapshot:
            return self
        new = copy(self)
        new.snapshot, new._shapes, new._catalogues = snapshot, dict(self._shapes), {}
        if len(snapshot.terms) != len(self.snapshot.terms):
            new._lay_imported()
            new._lay_rulings()
        return new

    def catalogue(self, admin: bool) -> Catalogue:
        """The library as admins see it, or as everyone else does: as if there were no private photos."""
        with self._lock:
            if admin not in self._catalogues:
                withheld = frozenset() if admin else self._withheld
                self._catalogues[admin] = Catalogue(VisibleTree(self.snapshot, self._shape(admin), admin, withheld))
            return self._catalogues[admin]

    def _lay_imported(self) -> None:
        concepts, links = Concepts(self.snapshot), Links(self.snapshot, self._approved_only)
        if self._imported:
            concepts = RuledConcepts(self.snapshot, concepts, self._imported)
            links = RuledLinks(links, concepts)
        self._below = concepts, links

    def _lay_rulings(self) -> None:
        # Even with no rulings, so that the top layer is always the decisions'.
        concepts = RuledConcepts(self.snapshot, self._below[0], self._rulings)
        self._concepts, self._links = concepts, RuledLinks(self._below[1], concepts)
        self._shapes: dict[bool, TreeShape] = {}
        self._catalogues: dict[bool, Catalogue] = {}

    def _shape(self, admin: bool) -> TreeShape:
        known = known_terms(self.snapshot, self._concepts, admin)
        if admin not in self._shapes or not np.array_equal(known, self._shapes[admin].known):
            self._shapes[admin] = TreeShape(self._concepts, self._links, known, self._closures.get(admin))
            self._closures[admin] = self._shapes[admin].reach.closure
        return self._shapes[admin]
