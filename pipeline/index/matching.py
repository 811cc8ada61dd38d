"""From filters to rows."""

from collections.abc import Iterable
from functools import partial, reduce
from operator import or_
from typing import assert_never

from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.core.text import squash
from pipeline.index import dates, places
from pipeline.index.bitmaps import NOTHING, Rows
from pipeline.index.filters import (
    AllOf,
    AnyOf,
    Area,
    Dates,
    Filter,
    Has,
    Lacking,
    Looks,
    Not,
    Only,
    Tagged,
    Under,
    WithoutSeen,
    Words,
)
from pipeline.index.outline import VisibleTree


def match_all(outline: VisibleTree, filters: Iterable[Filter], rows: Rows) -> Rows:
    # An area may test its rows one by one, so it should get as few as can be.
    for one in sorted(filters, key=lambda one: isinstance(one, Area)):
        rows = match(outline, one, rows)
    return rows


def match(outline: VisibleTree, one: Filter, rows: Rows) -> Rows:
    """Those of `rows` that pass."""
    snapshot = outline.snapshot
    match one:
        case Under(term):
            return NOTHING if (concept := outline.find(term)) is None else _both(outline, rows, concept)
        case Only(term):
            return NOTHING if (concept := outline.find(term)) is None else rows & outline.own_rows(concept)
        case Tagged(text):
            return _either(_both(outline, rows, concept) for concept in tagged_concepts(outline, text))
        case Dates():
            return rows & outline.date_ranges.get(one, partial(dates.rows_dated, outline))
        case Area():
            return places.inside(snapshot, one, rows)
        case Has(attribute, value):
            return rows & outline.value_rows(attribute, value)
        case Words(text):
            return snapshot.words.having(text, rows, outline.withheld)
        case Looks(text):
            return rows & outline.described(text).rows
        case WithoutSeen():
            return rows
        case Lacking():
            having = {Lacking.DATE: snapshot.dated, Lacking.PLACE: snapshot.placed, Lacking.TAGS: snapshot.tagged}
            return rows - having[one]
        case AnyOf(filters):
            return _either(match(outline, option, rows) for option in filters)
        case AllOf(filters):
            return match_all(outline, filters, rows)
        case Not(excluded):
            return rows - match(outline, excluded, rows)
    assert_never(one)


def called(outline: VisibleTree, phrase: str) -> list[int]:
    """The concepts that go by this name, or else by its plural or singular: the offered and the large first."""
    concepts = {*_senses(outline, phrase), *outline.named(lambda names: names.exact(phrase)).tolist()} or outline.named(
        lambda names: names.inflected(phrase)
    ).tolist()
    return sorted(concepts, key=lambda concept: (not outline.offered[concept], -outline.sets.bounds[concept], concept))


def tagged_concepts(outline: VisibleTree, text: str) -> list[int]:
    return _senses(outline, text) or _namesake(outline, text)


def _senses(outline: VisibleTree, text: str) -> list[int]:
    tag = normalise(text)
    terms = [tag_term(tag), *map(outline.concepts.term, outline.snapshot.terms.names.exact(tag).tolist())]
    concepts = {outline.find(term) for term in terms if tag_of(term) == tag}
    return [concept for concept in concepts if concept is not None]


def _namesake(outline: VisibleTree, text: str) -> list[int]:
    """In a short name or a number every sign matters: `c#` is not `c`, nor `1,5` `15`."""
    name = squash(text)
    if (len(name) < 4 or name.isdigit()) and name != normalise(text).replace(" ", ""):
        return []
    return called(outline, text)[:1]


def _both(outline: VisibleTree, rows: Rows, concept: int) -> Rows:
    under = outline.sets.rows(concept)
    return under if len(rows) == len(outline.snapshot) else rows & under


def _either(options: Iterable[Rows]) -> Rows:
    return reduce(or_, list(options) or [NOTHING])
