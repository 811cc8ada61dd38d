"""Listing the concepts that have no parent, so that they do not crowd a facet's roots."""

import numpy as np

from pipeline.index.concepts import Concepts
from pipeline.index.forest import lift, lineage, parents_of, remove
from pipeline.index.links import Links
from pipeline.index.snapshot import CATEGORIES, HOME_FACET
from pipeline.index.storage import Array


def shelve(concepts: Concepts, links: Links, absent: Array) -> tuple[list[Array], list[Array]]:
    """For each facet: its forest with the shelves filled, and the concepts that are there by their category.

    A concept with a parent in another facet is not, unless it has children in this one: `park` is a location, yet
    belongs in What, above the parks.
    """
    forests = [remove(parents, absent) for parents in links.parents]
    shown = ~absent & ~concepts.hidden
    lifted = [lift(parents, concepts.hidden) for parents in forests]
    orphan = np.all([parents < 0 for parents in lifted], axis=0)
    home, stored = HOME_FACET[concepts.category], concepts.snapshot.shelves
    shelved, at_home = [], []
    for facet, parents in enumerate(forests):
        at_home.append((home == facet) & (orphan | parents_of(lifted[facet], shown)))
        loose = at_home[facet] & shown & (lifted[facet] < 0) & ~links.roots[facet]
        shelves = np.full(len(CATEGORIES), -1, np.int32)
        for category in ((facet == HOME_FACET) & (stored >= 0)).nonzero()[0]:
            if not absent[shelf := concepts.successor.item(stored[category])]:
                shelves[category] = shelf
                loose[list(lineage(parents, shelf))] = False
        shelf_of = shelves[concepts.category]
        shelved.append(np.where(loose & (shelf_of >= 0), shelf_of, parents))
    return shelved, at_home
