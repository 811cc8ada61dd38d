"""Each relation's standing, for moderators and exports."""

from collections.abc import Iterator
from itertools import chain

import msgspec
import numpy as np

from pipeline.index.links import Link, Links
from pipeline.index.outline import VisibleTree
from pipeline.index.results import Edge, Status
from pipeline.index.snapshot import FACETS

_Grounds = tuple[str, float, tuple[str, ...]]
_BY_DECISION: _Grounds = ("decision", 1.0, ())


def edges(outline: VisibleTree, child: int | None = None) -> Iterator[Edge]:
    learned = _learned(outline, child)
    ruled = [link for link in _ruled(outline.links, learned) if child in (None, link[0])]
    for link in (*learned, *ruled):
        below, above, facet = link
        if outline.exists[below] and outline.exists[above]:
            source, confidence, reasons = _grounds(outline, learned.get(link))
            shown = outline.links.parents[facet][below] == above and outline.offered[below] and outline.offered[above]
            nodes, standing = (outline.node(above), outline.node(below)), _standing(outline, link, learned.get(link))
            yield Edge(*nodes, FACETS[facet], source, standing, confidence, bool(shown), reasons)


def status(outline: VisibleTree, link: Link) -> Status | None:
    relation = _learned(outline, link[0]).get(link)
    ruled = link in outline.links.approved or link[:2] in outline.links.rejected
    return _standing(outline, link, relation) if ruled or relation is not None else None


def _ruled(links: Links, learned: dict[Link, int]) -> Iterator[Link]:
    """The links that only rulings speak of."""
    rejected = ((child, parent, facet) for (child, parent), facet in links.rejected.items())
    return (link for link in chain(links.approved, rejected) if link not in learned)


def _learned(outline: VisibleTree, child: int | None) -> dict[Link, int]:
    """The number of the snapshot's relation behind each link; of several that a merge made one, the linked one."""
    snapshot, successor = outline.snapshot, outline.concepts.successor
    ends = (0, len(successor)) if child is None else (child, child + 1)
    numbers = np.arange(*snapshot.child.searchsorted(np.array(ends, np.int32)))
    columns = (snapshot.child[numbers], successor[snapshot.parent[numbers]], snapshot.facet[numbers], numbers)
    learned: dict[Link, int] = {}
    for below, above, facet, number in np.column_stack(columns).tolist():
        if below != above and ((below, above, facet) not in learned or snapshot.linked[number]):
            learned[below, above, facet] = number
    return learned | {link: number for link, number in outline.links.inherited.items() if child in (None, link[0])}


def _grounds(outline: VisibleTree, relation: int | None) -> _Grounds:
    if relation is None:
        return _BY_DECISION
    return msgspec.msgpack.decode(outline.snapshot.grounds[relation].data, type=_Grounds)


def _standing(outline: VisibleTree, link: Link, relation: int | None) -> Status:
    if link in outline.links.approved:
        return Status.APPROVED
    if link[:2] in outline.links.rejected:
        return Status.REJECTED
    return Status.PROPOSED if outline.snapshot.induced[relation] else Status.SEEDED
