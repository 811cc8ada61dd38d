"""All that is shown of one concept: its place in the trees, why it is there, and where and when its photos gather."""

from django.http import Http404
from msgspec import Struct

from browse.query.state import Query
from browse.results.main_branches import main_values
from browse.results.spread import Timeline, extent, timeline
from browse.tiles import Tile
from browse.visit import Link, Visit
from pipeline.core.categories import Category, Facet
from pipeline.index.filters import Under
from pipeline.index.results import Node, Order, Status, Tally
from pipeline.wording import worded

_CHILDREN = 40
_SPELLINGS = 40
_PHOTOS = 12
_BARS = 80


class Relative(Link):
    """A parent or a child."""

    term: str
    concept_url: str


class Standing(Struct):
    """A concept's place in one facet. `status`, `confidence` and `reasons` are those of its link to its parent."""

    facet: Facet
    parents: list[Relative]
    children: list[Relative]
    more_children: bool
    status: Status | None
    confidence: float | None
    reasons: list[str]


class Classification(Struct):
    """What the classifier made of one of the concept's tags. With no `category` it abstained."""

    tag: str
    category: Category | None
    confidence: float
    source: str
    reason: str


class ConceptDetail(Link):
    """`category` is as it stands after moderators' decisions; `classification` is the model's own answer."""

    term: str
    category: Category | None
    classification: Classification | None
    standings: list[Standing]
    spellings: list[Tally]
    senses: list[Relative]
    places: list[Link]
    extent: str | None
    times: list[Link]
    timeline: Timeline
    photos: list[Tile]


def concept_detail(visit: Visit, term: str) -> ConceptDetail:
    catalogue = visit.catalogue
    # A concept that only private photos have must look like one that does not exist.
    if not (concept := catalogue.concept(term)) or not catalogue.size(term):
        raise Http404
    visit = visit.at(Query((Under(concept.id),)))
    covers = visit.selection.page(Order.RELEVANCE, None, _PHOTOS).ids
    return ConceptDetail(
        label=concept.label,
        count=visit.selection.count,
        url=visit.url(visit.query),
        term=concept.id,
        category=concept.category,
        classification=_classification(visit, term),
        standings=[_standing(visit, concept, facet) for facet in concept.facets],
        spellings=catalogue.spellings(term)[:_SPELLINGS],
        senses=[
            _relative(visit, other, count)
            for other in catalogue.lookup(concept.label)
            if other.id != concept.id and (count := catalogue.size(other.id))
        ],
        places=_gathered(visit, concept, Facet.WHERE),
        extent=extent(visit),
        times=_gathered(visit, concept, Facet.WHEN),
        timeline=timeline(visit, _BARS),
        photos=visit.tiles(covers),
    )


def _classification(visit: Visit, term: str) -> Classification | None:
    if not (reading := visit.catalogue.reading(term)):
        return None
    senses = (sense for sense in reading.senses if term.startswith(f"sense:{sense.category}:"))
    answer = next(senses, reading)
    return Classification(reading.tag, answer.category, answer.confidence, reading.source, worded(answer.reason))


def _relative(visit: Visit, concept: Node, count: int) -> Relative:
    url = visit.url(Query((Under(concept.id),)))
    return Relative(concept.label, count, url, concept.id, visit.concept_url(concept.id))


def _standing(visit: Visit, concept: Node, facet: Facet) -> Standing:
    catalogue = visit.catalogue
    children = catalogue.select().branch(facet, concept.id, limit=_CHILDREN)
    edge = next((edge for edge in catalogue.relations(concept.id) if edge.shown and edge.facet == facet), None)
    return Standing(
        facet=facet,
        parents=[_relative(visit, above, catalogue.size(above.id)) for above in catalogue.path(concept.id, facet)],
        children=[_relative(visit, child.concept, child.count) for child in children.values],
        more_children=children.more,
        status=edge.status if edge else None,
        confidence=edge.confidence if edge else None,
        reasons=list(map(worded, edge.reasons)) if edge else [],
    )


def _gathered(visit: Visit, concept: Node, facet: Facet) -> list[Link]:
    """That a place's photos lie in that place, or in those around it, goes without saying."""
    return [
        Link(found.concept.label, found.count, visit.narrowed_url(Under(found.concept.id)))
        for found in main_values(visit, facet)
        if not visit.catalogue.is_under(concept.id, found.concept.id)
    ]
