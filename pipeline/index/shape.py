"""What stands under what, for one audience. It does not depend on the photos' counts, so it outlasts most edits."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from pipeline.core.categories import Category
from pipeline.index.concepts import Concepts
from pipeline.index.forest import lift
from pipeline.index.links import Links
from pipeline.index.shelves import shelve
from pipeline.index.snapshot import CATEGORIES
from pipeline.index.storage import Array


class TreeShape:
    def __init__(self, concepts: Concepts, links: Links, known: Array) -> None:
        """`known` is a mask of the terms that the audience may know of."""
        self.concepts, self.links, self.known = concepts, links, known
        self.nameless = np.bincount(concepts.concept_of[known], minlength=len(concepts)) == 0
        self.absent = self.nameless | (concepts.category == CATEGORIES.index(Category.NOISE))
        # Hidden concepts are still in these forests, so that their photos count for their ancestors.
        self.forests, self.at_home = shelve(concepts, links, self.absent)
        self.parents = [lift(parents, concepts.hidden) for parents in self.forests]

        self.reach = _reach(self.forests, concepts.concept_of)
        self.base_keys = self.reach @ concepts.by_term(concepts.snapshot.terms.base_keys)
        headings = np.zeros(len(known), np.bool_)
        headings[[term for term in concepts.added if concepts.term(term).startswith("added:")]] = True
        self.has_heading = self.reach @ headings


def _reach(forests: list[Array], concept_of: Array) -> csr_array:
    """Concepts × the terms at or below them.

    They are followed through all facets: Wizard Island is in Crater Lake, so its photos count wherever Crater Lake's
    do, and no parent ever has fewer photos than its child.
    """
    size = len(forests[0])
    below = sum((_incidence(parents, size) for parents in forests), eye_array(size, dtype=np.bool_, format="csr"))
    while (deeper := below @ below).nnz > below.nnz:
        below = deeper
    return below @ _incidence(concept_of, size)


def _incidence(owners: Array, size: int) -> csr_array:
    owned = (owners >= 0).nonzero()[0].astype(np.int32)
    return csr_array((np.ones(len(owned), np.bool_), (owners[owned], owned)), shape=(size, len(owners)))
