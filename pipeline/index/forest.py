"""One facet's parent links, by concept number, with -1 for none."""

from collections.abc import Collection, Iterator

import numpy as np

from pipeline.index.storage import Array


def lineage(parents: list[int] | memoryview | Array, node: int) -> Iterator[int]:
    """The node, then its ancestors."""
    while node >= 0:
        yield node
        node = int(parents[node])


def are_under(parents: Array, pairs: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those of the pairs whose first is a descendant of their second."""
    ends = np.array(list(pairs), np.int32).reshape(-1, 2)
    above = parents[ends[:, 0]]
    while len(climbing := ((above >= 0) & (above != ends[:, 1])).nonzero()[0]):
        above[climbing] = parents[above[climbing]]
    return [(node, ancestor) for node, ancestor in ends[above >= 0].tolist()]


def merged(former: Array, successor: Array, gone: Array) -> Array:
    """The children of those `gone` move to their successors, which keep their places unless now below themselves."""
    if not len(gone):
        return former.copy()
    parents = np.append(successor, np.int32(-1)).take(former)
    grown = np.unique(successor[gone])
    parents[gone] = parents[grown] = -1
    for node in grown[former[grown] >= 0].tolist():
        candidates = (successor.item(ancestor) for ancestor in lineage(former, former.item(node)))
        parents[node] = next((one for one in candidates if node not in lineage(parents, one)), -1)
    return parents


def lift(parents: Array, skipped: Array) -> Array:
    """Link each node to its nearest ancestor that is not skipped."""
    parents, skipped = parents.copy(), np.append(skipped, False)
    waiting = skipped.take(parents).nonzero()[0] if skipped.any() else np.empty(0, np.intp)
    while len(waiting):
        parents[waiting] = parents[parents[waiting]]
        waiting = waiting[skipped[parents[waiting]]]
    return parents


def remove(parents: Array, removed: Array) -> Array:
    """Take nodes out, and lift their children."""
    parents = lift(parents, removed)
    parents[removed] = -1
    return parents


def parents_of(parents: Array, children: Array) -> Array:
    """A mask of the nodes that have a child in this mask."""
    mask = np.zeros(len(parents), np.bool_)
    mask[parents.compress(children & (parents >= 0))] = True
    return mask
