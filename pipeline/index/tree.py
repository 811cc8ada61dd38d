"""A snapshot with the rulings laid over it: the one place where they take effect, with no rebuild."""

import threading
from collections.abc import Sequence
from copy import copy
from functools import partial

import numpy as np

from pipeline.core.rulings import Ruling
from pipeline.index.attributes import RESTRICTED
from pipeline.index.catalogue import Catalogue
from pipeline.index.concepts import Concepts
from pipeline.index.links import Links
from pipeline.index.outline import VisibleTree, known_terms
from pipeline.index.shape import TreeShape
from pipeline.index.snapshot import Snapshot


class Tree:
    def __init__(
        self,
        snapshot: Snapshot,
        rulings: Sequence[Ruling] = (),
        approved_only: bool = False,
        withheld: frozenset[str] = RESTRICTED,
    ) -> None:
        """Rulings on terms that have vanished are skipped. With `approved_only`, induced relations need approval.

        Only admins see the columns that are `withheld`.
        """
        self.snapshot, self._withheld = snapshot, withheld
        self._concepts = Concepts(snapshot, rulings)
        self._links = Links(self._concepts, approved_only)
        self._ruled = partial(Tree, rulings=rulings, approved_only=approved_only, withheld=withheld)
        self._shapes: dict[bool, TreeShape] = {}
        self._catalogues: dict[bool, Catalogue] = {}
        self._lock = threading.Lock()

    def following(self, snapshot: Snapshot) -> "Tree":
        """The same rulings, over this one's snapshot with a longer tail."""
        if snapshot is self.snapshot:
            return self
        if len(snapshot.terms) != len(self.snapshot.terms):
            return self._ruled(snapshot)
        new = copy(self)
        new.snapshot, new._shapes, new._catalogues = snapshot, dict(self._shapes), {}
        return new

    def catalogue(self, admin: bool) -> Catalogue:
        """The library as admins see it, or as everyone else does: as if there were no private photos."""
        with self._lock:
            if admin not in self._catalogues:
                withheld = frozenset() if admin else self._withheld
                self._catalogues[admin] = Catalogue(VisibleTree(self.snapshot, self._shape(admin), admin, withheld))
            return self._catalogues[admin]

    def _shape(self, admin: bool) -> TreeShape:
        known = known_terms(self.snapshot, self._concepts, admin)
        if admin not in self._shapes or not np.array_equal(known, self._shapes[admin].known):
            self._shapes[admin] = TreeShape(self._concepts, self._links, known)
        return self._shapes[admin]
