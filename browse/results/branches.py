"""Reading a branch in the order that people expect: the largest first, but the calendar in its own order."""

import calendar

from browse.visit import Visit
from pipeline.core.categories import Facet
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import ConceptCount, Top

_PREFIX = "date:"
_LONGEST_CALENDAR_BRANCH = 40
_RECURRING = [name.lower() for name in (*calendar.month_name[1:], "spring", "summer", "autumn", "winter")]


def children(visit: Visit, facet: Facet | None, parent: str | None, limit: int) -> Top[ConceptCount]:
    """A branch of the calendar comes whole, whatever the limit: a year with only its busiest months would mislead."""
    if facet == Facet.WHEN and parent and date_of(visit.catalogue, parent):
        whole = visit.selection.branch(facet, parent, limit=_LONGEST_CALENDAR_BRANCH)
        if not whole.more:
            return Top(sorted(whole.values, key=lambda found: _place(visit.catalogue, found.concept.id)), False)
    return visit.selection.branch(facet, parent, limit=limit)


def is_catch_all(term: str) -> bool:
    """Such as "Other animals", which may be the largest of its siblings but is never the most telling."""
    return term.startswith("shelf:")


def date_of(catalogue: Catalogue, term: str) -> str:
    """Such as `2015-07`, `1990s` or `winter`; empty if the concept is not the calendar's."""
    return next((each.removeprefix(_PREFIX) for each in catalogue.terms(term) if each.startswith(_PREFIX)), "")


def _place(catalogue: Catalogue, term: str) -> tuple[bool, int, str]:
    date = date_of(catalogue, term)
    return not date, _RECURRING.index(date) if date in _RECURRING else 0, date
