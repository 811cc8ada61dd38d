"""How far two snapshots of the same photos agree on which photo stands under which concept."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array
from pipeline.index.tree import Tree


def filings(folder: Path) -> tuple[Array, Array]:
    """Each photo's key with the hash of the id of each concept that it is under, directly or through a descendant."""
    snapshot = Snapshot(folder / "index")
    terms_below = Tree(snapshot).catalogue(admin=True).outline.sets.terms.closure.matrix[: len(snapshot.labels)]
    filed = csr_array(
        (np.ones(len(snapshot.filed.items), np.bool_), snapshot.filed.items, snapshot.filed.starts),
        shape=(len(snapshot), terms_below.shape[1]),
    )
    rows, concepts = (filed @ terms_below.T).nonzero()
    return snapshot.ids[rows], snapshot.terms.hashes[snapshot.first_term[concepts]]


def agreement(one: Path, other: Path, newest: int | None = None) -> float:
    """The share of either's filings that both have: of all the photos, or of so many that were added last."""
    sides = []
    for photos, concepts in map(filings, (one, other)):
        chosen = photos >= np.unique(photos)[-newest if newest else 0]
        sides.append(concepts[chosen] + photos[chosen].astype(np.uint64))
    shared = len(np.intersect1d(*sides, assume_unique=True))
    return shared / (sum(map(len, sides)) - shared)
