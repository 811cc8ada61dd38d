"""A selection divided by the branches of a facet, with a few pictures for each."""

from dataclasses import replace

from msgspec import Struct

from browse.query.narrowing import concepts_in
from browse.query.parameters import LONGEST_BRANCH
from browse.results.branches import children, date_of, is_catch_all
from browse.tiles import Tile
from browse.visit import Link, Visit
from pipeline.categories import Facet
from pipeline.index.filters import Under
from pipeline.index.results import Value

_GROUPS_A_PAGE = 12
_PHOTOS_A_GROUP = 6
_MAIN_BRANCHES = 8
_EXAMPLES = 3
_NEARLY_ALL = 0.7
_NOTABLE = 0.02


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
        counted = (Value(each, visit.selection.count_of(Under(each.id)), False) for each in concepts)
        return Groups(_pictured(visit, [found for found in counted if found.count], _PHOTOS_A_GROUP), None)
    stop = offset + _GROUPS_A_PAGE
    top = children(visit, facet, concepts[0].id if concepts else None, stop)
    while len(top.values) == 1 and (below := children(visit, facet, top.values[0].concept.id, stop)).values:
        top = below
    following = visit.url(visit.query, visit.path("groups" if visit.origin else "photos"), offset=stop)
    goes_on = (top.more or len(top.values) > stop) and stop <= LONGEST_BRANCH
    return Groups(_pictured(visit, top.values[offset:stop], _PHOTOS_A_GROUP), following if goes_on else None)


def main_values(visit: Visit, facet: Facet) -> list[Value]:
    """The roots; but a branch that tells little by itself, or the largest of too few, gives way to its children."""
    values = _telling(visit, facet, None, _MAIN_BRANCHES)
    settled: set[str] = set()
    while unsettled := [found for found in values if found.expandable and found.concept.id not in settled]:
        broad = [found for found in unsettled if _tells_little(visit, found)]
        if not broad and len(values) >= _MAIN_BRANCHES:
            break
        opened = (broad or unsettled)[0]
        below = _telling(visit, facet, opened.concept.id, _MAIN_BRANCHES)
        # Children that leave most of their parent's photos out cannot stand for it, and an only child adds nothing.
        if 2 * sum(child.count for child in below) < opened.count or (len(below) == 1 and not broad):
            settled.add(opened.concept.id)
        else:
            values = sorted([*(found for found in values if found != opened), *below], key=lambda found: -found.count)
    return values[:_MAIN_BRANCHES]


def _telling(visit: Visit, facet: Facet, parent: str | None, limit: int) -> list[Value]:
    values = visit.selection.branch(facet, parent, limit=limit + 1).values
    return ([found for found in values if not is_catch_all(found.concept.id)] or values)[:limit]


def _tells_little(visit: Visit, found: Value) -> bool:
    """Every dated photo is in "Months". A decade is worth showing however many photos it has."""
    if date := date_of(visit.catalogue, found.concept.id):
        return date in ("months", "seasons")
    return found.count > _NEARLY_ALL * visit.selection.count


def main_groups(visit: Visit, facet: Facet, shown: set[int]) -> list[Group]:
    """The main branches, each with one picture: if there is a choice, one that is not yet among those `shown`."""
    found = _pictured(visit, main_values(visit, facet), photos=4)
    for group in reversed(found):
        group.photos = sorted(group.photos, key=lambda tile: (not tile.thumbnail, tile.id in shown))[:1]
        shown.update(tile.id for tile in group.photos)
        largest = _telling(visit, facet, group.term, _EXAMPLES)
        group.examples = [child.concept.label for child in largest if child.count >= _NOTABLE * group.count]
    return found


def _pictured(visit: Visit, values: list[Value], photos: int) -> list[Group]:
    covers = [visit.selection.covers(found.concept.id, limit=photos) for found in values]
    every = {pk for ids in covers for pk in ids}
    by_id = {tile.id: tile for tile in visit.tiles(every)}
    ungrouped = visit.at(replace(visit.query, group=None))
    return [
        Group(
            found.concept.label,
            found.count,
            ungrouped.narrowed_url(Under(found.concept.id)),
            found.concept.id,
            [by_id[pk] for pk in ids if pk in by_id],
        )
        for found, ids in zip(values, covers, strict=True)
    ]
