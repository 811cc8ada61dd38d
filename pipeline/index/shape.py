"""What stands under what, for one audience. It does not depend on the photos' counts, so it outlasts most edits."""

import numpy as np

from pipeline.core.categories import Category
from pipeline.index.concepts import Concepts
from pipeline.index.forest import lift
from pipeline.index.links import Links
from pipeline.index.reach import Closure, Reach, ancestors
from pipeline.index.shelves import shelve
from pipeline.index.snapshot import CATEGORIES
from pipeline.index.storage import Array


class TreeShape:
    def __init__(self, concepts: Concepts, links: Links, known: Array, earlier: Closure | None) -> None:
        """`known` is a mask of the terms that the audience may know of."""
        self.concepts, self.links, self.known = concepts, links, known
        self.nameless = np.ones(len(concepts), np.bool_)
        self.nameless[concepts.concept_of.compress(known)] = False
        self.absent = self.nameless | (concepts.category == CATEGORIES.index(Category.NOISE))
        # Hidden concepts are still in these forests, so that their photos count for their ancestors.
        self.forests, self.at_home = shelve(concepts, links, self.absent)
        self.parents = [lift(parents, concepts.hidden) for parents in self.forests]

        self.reach = Reach(self.forests, concepts.concept_of, earlier)
        self.has_heading = np.zeros(len(concepts), np.bool_)
        self.has_heading[ancestors(self.forests, concepts.concept_of[concepts.headings])[1]] = True
