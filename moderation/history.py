"""The record of who decided what, as far as a moderator may read it."""

from itertools import islice

from django.db.models import Q
from msgspec import Struct

from moderation.context import Context
from pipeline.models import Decision, Skip


class Record(Struct, frozen=True):
    decisions: list[Decision]  # the newest first
    before: int | None  # where the next page starts


def record(context: Context, *, person: str = "", term: str = "", before: int | None = None, limit: int = 50) -> Record:
    decisions = Decision.objects.select_related("by", "undone_by").order_by("-pk")
    if person:
        decisions = decisions.filter(by__username=person)
    if term:
        terms = context.catalogue.terms(context.concept(term).id)
        decisions = decisions.filter(
            Q(term__in=terms) | Q(pk__in={e.decision for e in context.decisions.naming(terms)})
        )
    if before:
        decisions = decisions.filter(pk__lt=before)
    found = list(islice(filter(context.may_read, decisions.iterator(limit + 1)), limit + 1))
    return Record(found[:limit], found[limit - 1].pk if len(found) > limit else None)


def last_step(context: Context) -> Decision | Skip | None:
    """What this moderator's undo key would take back."""
    decision, skip = context.user.decisions.filter(undone_at=None).order_by("pk").last(), context.user.skips.last()
    if decision and not context.may_read(decision):
        return skip
    return skip if skip and (not decision or skip.at > decision.at) else decision
