"""Choosing the few branches of a facet that say the most about a selection."""

from browse.results.branches import date_of, is_catch_all
from browse.visit import Visit
from pipeline.core.categories import Facet
from pipeline.index.results import ConceptCount

_MAIN_BRANCHES = 8
_NEARLY_ALL = 0.7


def main_values(visit: Visit, facet: Facet) -> list[ConceptCount]:
    """The roots; but a branch that tells little by itself, or the largest of too few, gives way to its children."""
    values = telling_children(visit, facet, None, _MAIN_BRANCHES)
    settled: set[str] = set()
    while unsettled := [found for found in values if found.expandable and found.concept.id not in settled]:
        broad = [found for found in unsettled if _tells_little(visit, found)]
        if not broad and len(values) >= _MAIN_BRANCHES:
            break
        opened = (broad or unsettled)[0]
        below = telling_children(visit, facet, opened.concept.id, _MAIN_BRANCHES)
        # Children that leave most of their parent's photos out cannot stand for it, and an only child adds nothing.
        if 2 * sum(child.count for child in below) < opened.count or (len(below) == 1 and not broad):
            settled.add(opened.concept.id)
        else:
            values = sorted([*(found for found in values if found != opened), *below], key=lambda found: -found.count)
    return values[:_MAIN_BRANCHES]


def telling_children(visit: Visit, facet: Facet, parent: str | None, limit: int) -> list[ConceptCount]:
    values = visit.selection.branch(facet, parent, limit=limit + 1).values
    return ([found for found in values if not is_catch_all(found.concept.id)] or values)[:limit]


def _tells_little(visit: Visit, found: ConceptCount) -> bool:
    """Every dated photo is in "Months". A decade is worth showing however many photos it has."""
    if date := date_of(visit.catalogue, found.concept.id):
        return date in ("months", "seasons")
    return found.count > _NEARLY_ALL * visit.selection.count
