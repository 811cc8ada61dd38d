"""Telling visitors how their words were read, beyond what the trail shows."""

from django.utils.translation import gettext
from msgspec import Struct

from browse.query.narrowing import concepts_in, narrowed_by_all
from browse.query.search import OtherReading
from browse.results.trail import describe
from browse.visit import Link, Visit

_OTHERS_SHOWN = 5


class Correction(Struct):
    """A word that is in no name, title or dictionary, and the concept that it was taken for."""

    typed: str
    label: str


class SearchNotes(Struct):
    """The trail has what the words were read as. `skipped` only join others; `others` are further readings."""

    typed: str
    corrections: list[Correction]
    skipped: list[str]
    others: list[Link]


def search_notes(visit: Visit) -> SearchNotes | None:
    search = visit.search
    if not search.text:
        return None
    corrections = [Correction(typed, describe(visit.catalogue, meant)) for typed, meant in search.corrections.items()]
    unsearched = visit.query.having(each for each in visit.query.filters if each in visit.given_filters)
    others: dict[str, Link] = {}
    for other in search.others:
        query = narrowed_by_all(visit.catalogue, unsearched, other.filters)
        if (
            query != visit.query
            and len(others) < _OTHERS_SHOWN
            and (link := visit.link(_label(visit, other), query)).count
        ):
            others.setdefault(link.url, link)
    return SearchNotes(search.text, corrections, search.skipped, list(others.values()))


def _label(visit: Visit, other: OtherReading) -> str:
    """Namesakes differ only in where they stand."""
    label, concepts = describe(visit.catalogue, other.meaning), concepts_in(visit.catalogue, other.meaning)
    if len(concepts) != 1:
        return label
    if not concepts[0].facets:
        return gettext("The tag {label}").format(label=label)
    parent = visit.catalogue.parent(concepts[0].id, concepts[0].facets[0])
    return f"{parent.label} › {label}" if parent else label
