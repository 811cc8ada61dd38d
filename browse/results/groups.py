"""A selection divided by the branches of a facet, with a few pictures for each."""

from dataclasses import replace

from msgspec import Struct

from browse.query.narrowing import concepts_in
from browse.query.parameters import LONGEST_BRANCH
from browse.results.branches import children
from browse.tiles import Tile
from browse.visit import Link, Visit
from pipeline.core.categories import Facet
from pipeline.index.filters import Under
from pipeline.index.results import ConceptCount

_GROUPS_A_PAGE = 12
_PHOTOS_A_GROUP = 6


class Group(Link):
    """One concept's share of the selection. In the overview, `examples` are its largest children."""

    term: str
    photos: list[Tile]
    examples: list[str] = []


class Groups(Struct):
    groups: list[Group]
    next: str | None


def groups(visit: Visit, facet: Facet, offset: int) -> Groups:
    """By the children of the concept selected in this facet, or of the first below it that has several."""
    chosen = [concepts_in(visit.catalogue, step) for step in visit.query.filters]
    selected = [concepts for concepts in chosen if concepts and facet in concepts[0].facets]
    concepts = selected[-1] if selected else []
    if len(concepts) > 1:
        counted = (ConceptCount(each, visit.selection.count_of(Under(each.id)), False) for each in concepts)
        return Groups(pictured(visit, facet, [found for found in counted if found.count], _PHOTOS_A_GROUP), None)
    stop = offset + _GROUPS_A_PAGE
    top = children(visit, facet, concepts[0].id if concepts else None, stop)
    while len(top.values) == 1 and (below := children(visit, facet, top.values[0].concept.id, stop)).values:
        top = below
    following = visit.url(visit.query, visit.path("groups" if visit.origin else "photos"), offset=stop)
    goes_on = (top.more or len(top.values) > stop) and stop <= LONGEST_BRANCH
    return Groups(pictured(visit, facet, top.values[offset:stop], _PHOTOS_A_GROUP), following if goes_on else None)


def pictured(visit: Visit, facet: Facet, values: list[ConceptCount], photos: int) -> list[Group]:
    covers = [visit.selection.covers(found.concept.id, limit=photos) for found in values]
    every = {pk for ids in covers for pk in ids}
    by_id = {tile.id: tile for tile in visit.tiles(every)}
    ungrouped = visit.at(replace(visit.query, group=None))
    return [
        Group(
            found.concept.label,
            found.count,
            ungrouped.chosen_url(found.concept, facet),
            found.concept.id,
            [by_id[pk] for pk in ids if pk in by_id],
        )
        for found, ids in zip(values, covers, strict=True)
    ]
