"""A selection's photos, a page at a time, and the ways out of an empty selection."""

from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.exceptions import ValidationError

from browse.query.narrowing import concepts_in
from browse.results.trail import Step
from browse.tiles import Tile
from browse.visit import Link, Visit
from pipeline.index.filters import Tagged, Under, Words
from pipeline.index.paging import BadCursor
from pipeline.index.results import PhotoPage
from pipeline.wording import worded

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
        raise ValidationError({"cursor": [worded(error)]}) from None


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
        changes.append(Link(_("Drop {step}").format(step=step.label), step.without.count, step.without.url))
        for wider in step.wider[-1:]:
            label = _("Widen {step} to {parent}").format(step=step.label, parent=wider.label)
            changes.append(Link(label, wider.count, wider.url))
        if isinstance(asked, Under | Tagged):
            label = _("Look for “{words}” in titles and descriptions").format(words=step.label)
            changes.append(visit.link(label, visit.query.replacing(asked, Words(step.label))))
        if isinstance(asked, Words | Tagged) and not concepts_in(visit.catalogue, asked):
            for near in visit.catalogue.select(visit.query.without(asked).filters).suggest(asked.text, limit=3):
                label = _("Try {concept} for {step}").format(concept=near.concept.label, step=step.label)
                changes.append(visit.link(label, visit.query.replacing(asked, Under(near.concept.id))))
    if not any(change.count for change in changes):
        changes = [
            visit.link(_("Keep only {step}").format(step=step.label), visit.query.having([asked]))
            for asked, step in zip(visit.query.filters, steps, strict=True)
        ]
    return sorted((change for change in changes if change.count), key=lambda change: change.count)[:_WAYS_OUT]
