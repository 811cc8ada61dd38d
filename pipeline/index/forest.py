"""One facet's parent links, by concept number, with -1 for none."""

from collections.abc import Iterator

import numpy as np

from pipeline.index.storage import Array


def lineage(parents: list[int] | Array, node: int) -> Iterator[int]:
    """The node, then its ancestors."""
    while node >= 0:
        yield node
        node = int(parents[node])


def lift(parents: Array, skipped: Array) -> Array:
    """Link each node to its nearest ancestor that is not skipped."""
    parents, skipped = parents.copy(), np.append(skipped, False)
    while len(waiting := skipped[parents].nonzero()[0]):
        parents[waiting] = parents[parents[waiting]]
    return parents


def remove(parents: Array, removed: Array) -> Array:
    """Take nodes out, and lift their children."""
    return np.where(removed, -1, lift(parents, removed))


def parents_of(parents: Array, children: Array) -> Array:
    """A mask of the nodes that have a child in this mask."""
    return np.bincount(parents[children] + 1, minlength=len(parents) + 1)[1:] > 0
