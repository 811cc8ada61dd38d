"""Telling visitors which of a selection's photos are there for what was seen in them."""

from django.utils.translation import gettext
from msgspec import Struct

from browse.query.logic import leaves
from browse.query.narrowing import concepts_in
from browse.visit import Link, Visit
from pipeline.index.filters import Looks, Not, WithoutSeen


class SightNotes(Struct):
    """`seen` photos are here only by sight, and `without` leaves them out. `term` is the concept, if only one."""

    described: bool
    seen: int
    without: Link | None
    term: str | None


def sight_notes(visit: Visit) -> SightNotes | None:
    catalogue, filters = visit.catalogue, visit.query.filters
    if not catalogue.outline.snapshot.sightings:
        return None
    asked = [leaf for step in filters if not isinstance(step, Not) for leaf in leaves(step)]
    concepts = [concept for leaf in asked for concept in concepts_in(catalogue, leaf)]
    plain = visit.at(visit.query.having([*filters, WithoutSeen()]))
    seen = visit.selection.excluding(plain.selection).count if concepts else 0
    without = Link(gettext("Leave them out"), plain.selection.count, visit.url(plain.query))
    described = any(isinstance(leaf, Looks) for leaf in asked)
    notes = SightNotes(
        described, seen, without if without.count else None, concepts[0].id if len(concepts) == 1 else None
    )
    return notes if described or seen else None
