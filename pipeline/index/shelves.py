"""Listing the concepts that have no parent, so that they do not crowd a facet's roots."""

from functools import reduce
from itertools import takewhile
from operator import or_

import numpy as np

from pipeline.index.concepts import Concepts
from pipeline.index.forest import are_under, lift, lineage, parents_of, remove
from pipeline.index.links import Links
from pipeline.index.snapshot import CATEGORIES, HOME_FACET
from pipeline.index.storage import Array


def shelve(concepts: Concepts, links: Links, absent: Array) -> tuple[list[Array], list[Array]]:
    """For each facet: its forest with the shelves filled, and the concepts that are there by their category.

    A concept with a parent in another facet is not, unless it has children in this one: `park` is a location, yet
    belongs in What, above the parks. Nor is one that the training keeps off the shelves. One whose category a moderator
    chose always is.
    """
    forests = [remove(parents, absent) for parents in links.parents]
    shown = ~absent & ~concepts.hidden
    lifted = [lift(parents, concepts.hidden) for parents in forests]
    placed = reduce(or_, (parents >= 0 for parents in lifted))
    placed[: len(concepts.snapshot.shelved)] |= ~concepts.snapshot.shelved
    placed[list(concepts.recategorised)] = False
    home = HOME_FACET.astype(np.int8).take(concepts.category)
    at_home = [(home == facet) & (~placed | parents_of(parents, shown)) for facet, parents in enumerate(lifted)]
    for facet, parents in enumerate(forests):
        loose = at_home[facet] & shown & (lifted[facet] < 0) & ~links.roots[facet]
        shelves = np.full(len(CATEGORIES), -1, np.int32)
        for category in ((facet == HOME_FACET) & (links.shelves >= 0)).nonzero()[0]:
            if not absent[shelf := links.shelves.item(category)]:
                shelves[category] = shelf
                loose[list(lineage(parents, shelf))] = False
        shelved = loose.nonzero()[0]
        shelved = shelved[shelves[concepts.category[shelved]] >= 0]
        parents[shelved] = shelves[concepts.category[shelved]]
        # A shelf must not bring a concept back under one that was rejected. It stands at the top instead.
        for child, ancestor in are_under(parents, links.rejected):
            parents[[node for node in takewhile(ancestor.__ne__, lineage(parents, child)) if loose[node]]] = -1
    return forests, at_home
