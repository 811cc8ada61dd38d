"""A snapshot with the rulings laid over it: the one place where they take effect, with no rebuild."""

import threading
from collections.abc import Sequence

from pipeline.core.rulings import Ruling
from pipeline.index.attributes import RESTRICTED
from pipeline.index.catalogue import Catalogue
from pipeline.index.concepts import Concepts
from pipeline.index.links import Links
from pipeline.index.outline import VisibleTree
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
        self._catalogues: dict[bool, Catalogue] = {}
        self._lock = threading.Lock()

    def catalogue(self, admin: bool) -> Catalogue:
        """The library as admins see it, or as everyone else does: as if there were no private photos."""
        with self._lock:
            if admin not in self._catalogues:
                withheld = frozenset() if admin else self._withheld
                self._catalogues[admin] = Catalogue(VisibleTree(self._concepts, self._links, admin, withheld))
            return self._catalogues[admin]
