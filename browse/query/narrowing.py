"""Adding a filter to a query, so that the trail keeps no step that the new one makes idle."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from browse.query.attribute_values import is_within
from browse.query.logic import alternatives
from browse.query.notation import concept_filters
from browse.query.state import Query
from browse.query.typed_dates import overlap
from pipeline.core.categories import Facet
from pipeline.core.terms import normalise, tag_term
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import AllOf, Area, Dates, Filter, Tagged, Under
from pipeline.index.results import Node


def narrowed(catalogue: Catalogue, query: Query, added: Filter) -> Query:
    """Selects the photos that pass both `query` and `added`."""
    if isinstance(added, Dates):
        ranges = [*(each for each in query.filters if isinstance(each, Dates)), added]
        others = [each for each in query.filters if each not in ranges]
        return query.having([*others, all_dates(ranges)])
    if isinstance(added, Under) and not added.facet and (concept := catalogue.concept(added.term)):
        # Typed after `san francisco`, `coit tower` is a step in Where, though it is first of all a tower.
        for facet in concept.facets or (None,):
            if any(_is_above(catalogue, step, concept.id, facet) for step in query.filters):
                return with_concept(catalogue, query, concept, facet)
    return query.having(
        [*(kept for kept in query.filters if not (_is_around(kept, added) or is_within(added, kept))), added]
    )


def with_concept(catalogue: Catalogue, query: Query, concept: Node, facet: Facet | None) -> Query:
    """The concept takes the place of its ancestors in the facet that it was chosen in."""
    return query.having([*without_branch(catalogue, query, concept.id, facet).filters, step_for(concept, facet)])


def without_branch(catalogue: Catalogue, query: Query, term: str, facet: Facet | None) -> Query:
    """Less the steps that anything at or below this concept makes idle."""
    return query.having(step for step in query.filters if not _is_above(catalogue, step, term, facet))


def all_dates(ranges: Sequence[Dates]) -> Filter:
    return overlap(ranges) or AllOf(tuple(ranges))


def narrowed_by_all(catalogue: Catalogue, query: Query, added: Iterable[Filter]) -> Query:
    for one in added:
        query = narrowed(catalogue, query, one)
    return query


def step_for(concept: Node, facet: Facet | None) -> Under:
    """The filter for a concept chosen in this facet. Its first facet goes without saying."""
    return Under(concept.id, facet if facet in concept.facets[1:] else None)


def concepts_in(catalogue: Catalogue, step: Filter) -> list[Node]:
    """The known concepts that this filter asks for, each with the facet that it was chosen in as its first."""
    if isinstance(step, Tagged):
        tagged = catalogue.concept(tag_term(normalise(step.text)))
        return [tagged] if tagged else catalogue.lookup(step.text)[:1]
    return [
        replace(concept, facets=tuple(sorted(concept.facets, key=lambda facet: facet != member.facet)))
        for member in concept_filters(step)
        if (concept := catalogue.concept(member.term))
    ]


def _is_above(catalogue: Catalogue, step: Filter, term: str, facet: Facet | None) -> bool:
    return any(isinstance(each, Under) and catalogue.is_under(term, each.term, facet) for each in alternatives(step))


def _is_around(outer: Filter, inner: Filter) -> bool:
    if not (isinstance(outer, Area) and isinstance(inner, Area)):
        return False
    across = outer.west <= inner.west < inner.east <= outer.east
    return across and outer.south <= inner.south and inner.north <= outer.north
