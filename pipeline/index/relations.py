"""Each relation's standing, for moderators and exports."""

from collections.abc import Iterator

import msgspec

from pipeline.core.reasons import Reason
from pipeline.index.outline import VisibleTree
from pipeline.index.results import Edge
from pipeline.index.snapshot import FACETS

_Grounds = tuple[str, float, tuple[Reason | str, ...]]
_BY_DECISION: _Grounds = ("decision", 1.0, ())


def edges(outline: VisibleTree, child: int | None = None) -> Iterator[Edge]:
    for (below, above, facet), (status, relation) in outline.links.standings(child).items():
        if outline.exists[below] and outline.exists[above]:
            source, confidence, reasons = _grounds(outline, relation)
            shown = outline.links.parents[facet][below] == above and outline.offered[below] and outline.offered[above]
            nodes = outline.node(above), outline.node(below)
            yield Edge(*nodes, FACETS[facet], source, status, confidence, bool(shown), reasons)


def _grounds(outline: VisibleTree, relation: int | None) -> _Grounds:
    if relation is None:
        return _BY_DECISION
    return msgspec.msgpack.decode(outline.snapshot.grounds[relation].data, type=_Grounds)
