"""Adding a filter to a query, so that the trail keeps no step that the new one makes idle."""

from browse.query.notation import last_day, terms_of
from browse.query.state import Query
from pipeline.core.terms import normalise, tag_term
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import AnyOf, Area, Dates, Filter, Tagged, Under
from pipeline.index.results import Node


def narrowed(catalogue: Catalogue, query: Query, added: Filter) -> Query:
    """Selects the photos that pass both `query` and `added`."""
    if isinstance(added, Dates):
        ranges = [added, *(each for each in query.filters if isinstance(each, Dates))]
        added = Dates(max(each.start for each in ranges), min((each.end for each in ranges), key=last_day))
    return query.having([*(kept for kept in query.filters if not _implies(catalogue, added, kept)), added])


def concepts_in(catalogue: Catalogue, step: Filter) -> list[Node]:
    """The known concepts that this filter asks for."""
    if isinstance(step, Tagged):
        tagged = catalogue.concept(tag_term(normalise(step.text)))
        return [tagged] if tagged else catalogue.lookup(step.text)[:1]
    terms = terms_of(step) if isinstance(step, Under | AnyOf) else []
    return [concept for term in terms if (concept := catalogue.concept(term))]


def _implies(catalogue: Catalogue, new: Filter, old: Filter) -> bool:
    match new, old:
        case Dates(), Dates():
            return True
        case Area() as inner, Area() as outer:
            across = outer.west <= inner.west < inner.east <= outer.east
            return across and outer.south <= inner.south and inner.north <= outer.north
        case Under(term), (Under() | AnyOf()) as concepts:
            return any(catalogue.is_under(term, ancestor) for ancestor in terms_of(concepts))
    return False
