"""A selection's photos, a page at a time, and the ways out of an empty selection."""

from msgspec import Struct
from rest_framework.exceptions import ValidationError

from browse.query.narrowing import concepts_in
from browse.results.trail import Step, describe
from browse.tiles import Tile
from browse.visit import Link, Visit
from pipeline.index.filters import Tagged, Under, Words
from pipeline.index.paging import BadCursor
from pipeline.index.results import PhotoPage

PAGE_SIZE = 60
_WAYS_OUT = 8


class Listing(Struct):
    count: int
    photos: list[Tile]
    next: str | None


def page_of(visit: Visit, cursor: str | None, size: int = PAGE_SIZE) -> PhotoPage:
    try:
        return visit.selection.page(visit.query.sort, cursor, size)
    except BadCursor as error:
        raise ValidationError({"cursor": [str(error)]}) from None


def listing(visit: Visit, cursor: str | None, size: int = PAGE_SIZE) -> Listing:
    page = page_of(visit, cursor, size)
    following = visit.url(visit.query, cursor=page.next, limit=size != PAGE_SIZE and size) if page.next else None
    return Listing(visit.selection.count, visit.tiles(page.ids), following)


def ways_out(visit: Visit, steps: list[Step]) -> list[Link]:
    """The single changes that would find photos, the mildest first; or else the steps that find some alone."""
    if visit.selection.count:
        return []
    changes = []
    for asked, step in zip(visit.query.filters, steps, strict=True):
        changes.append(Link(f"Drop {step.label}", step.without.count, step.without.url))
        changes += [Link(f"Widen {step.label} to {wider.label}", wider.count, wider.url) for wider in step.wider[-1:]]
        if isinstance(asked, Under | Tagged):
            in_words = visit.query.replacing(asked, Words(step.label))
            changes.append(visit.link(f"Look for “{step.label}” in titles and descriptions", in_words))
        if isinstance(asked, Words | Tagged) and not concepts_in(visit.catalogue, asked):
            for near in visit.catalogue.select(visit.query.without(asked).filters).suggest(asked.text, limit=2):
                meant = visit.query.replacing(asked, Under(near.concept.id))
                changes.append(Link(f"Try {near.concept.label} for {step.label}", near.count, visit.url(meant)))
    if not any(change.count for change in changes):
        changes = [
            visit.link(f"Keep only {describe(visit.catalogue, asked)}", visit.query.having([asked]))
            for asked in visit.query.filters
        ]
    return sorted((change for change in changes if change.count), key=lambda change: change.count)[:_WAYS_OUT]
