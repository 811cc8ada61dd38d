"""The record of who decided what, as far as a moderator may read it."""

from itertools import islice

from django.db.models import Q
from msgspec import Struct

from moderation.context import Context
from moderation.names import summary_of
from pipeline.core.text import squash
from pipeline.models import Decision, Skip


class HistoryPage(Struct, frozen=True):
    decisions: list[Decision]  # the newest first
    before: int | None  # where the next page starts


def page(
    context: Context, *, person: str = "", term: str = "", text: str = "", before: int | None = None, limit: int = 50
) -> HistoryPage:
    decisions = Decision.objects.select_related("by", "undone_by").prefetch_related("reports").order_by("-pk")
    if person:
        decisions = decisions.filter(by__username=person)
    if term:
        terms = context.catalogue.terms(context.concept(term).id)
        naming = {number for number, _ in context.decisions.naming(terms)}
        decisions = decisions.filter(Q(term__in=terms) | Q(pk__in=naming))
    if before:
        decisions = decisions.filter(pk__lt=before)
    # SQLite ignores case only in ASCII, so the words are looked for here.
    matching = (decision for decision in decisions.iterator(limit + 1) if not text or _mentions(decision, text))
    found = list(islice(filter(context.may_read, matching), limit + 1))
    return HistoryPage(found[:limit], found[limit - 1].pk if len(found) > limit else None)


def last_step(context: Context) -> Decision | Skip | None:
    """What this moderator's undo key would take back."""
    decision, skip = context.user.decisions.filter(undone_at=None).order_by("pk").last(), context.user.skips.last()
    if decision and not context.may_read(decision):
        return skip
    return skip if skip and (not decision or skip.at > decision.at) else decision


def _mentions(decision: Decision, text: str) -> bool:
    said = squash(
        " ".join([decision.summary, summary_of(decision), *(report.text for report in decision.reports.all())])
    )
    return all(squash(word) in said for word in text.split())
