"""The history of decisions, and undoing them."""

from urllib.parse import parse_qs, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from accounts.permissions import moderator_required, person
from moderation import history, undoing
from moderation.context import Context
from moderation.forms import HistoryForm, UndoForm, cleaned
from moderation.inputs import check_undo
from moderation.names import summary_of
from moderation.refusals import AlreadyDecided, Entangled
from moderation.views.outcomes import explaining, way_back
from pipeline.models import Decision, User


class HistoryRow(Struct, frozen=True):
    decision: Decision
    linked: bool  # its concept is still there
    undoable: bool


def rows_of(context: Context, page: history.HistoryPage) -> list[HistoryRow]:
    return [
        HistoryRow(one, bool(context.catalogue.concept(one.term)), not one.undone_at and undoing.may_undo(context, one))
        for one in page.decisions
    ]


@moderator_required
@require_safe
@explaining
def show(request: HttpRequest) -> HttpResponse:
    context, wanted = Context(person(request)), cleaned(HistoryForm, request.GET)
    found = history.page(context, **wanted)
    page = wanted | {
        "rows": rows_of(context, found),
        "older": found.before,
        "people": User.objects.filter(pk__in=Decision.objects.values("by")).order_by("username"),
        "concept": context.concept(wanted["term"]) if wanted["term"] else None,
        "may_undo_all": undoing.may_undo_all(context.user, wanted["person"])
        and any(map(context.may_read, Decision.objects.standing().filter(by__username=wanted["person"]))),
    }
    return render(request, "moderation/history.html", page)


@moderator_required
@require_POST
@explaining
def undo(request: HttpRequest) -> HttpResponse:
    wanted, back = cleaned(UndoForm, request.POST), way_back(request, reverse("moderation:history"))
    check_undo(wanted)
    try:
        undone = undoing.undo(person(request), **wanted)
    except Entangled as refusal:
        page = {"reason": str(refusal), "wanted": wanted, "back": back}
        return render(request, "moderation/entangled.html", page, status=refusal.status)
    except AlreadyDecided as refusal:
        messages.info(request, str(refusal))
    else:
        messages.success(request, said_of_undoing(undone))
    # The page of a heading is gone once its adding is undone.
    catalogue, query = Context(person(request)).catalogue, parse_qs(urlsplit(back).query)
    still_there = all(map(catalogue.concept, query.get("term", []) + query.get("parent", [])))
    return redirect(back if still_there else reverse("moderation:history"))


def said_of_undoing(undone: list[Decision]) -> str:
    if len(undone) == 1:
        return _("Undone: {summary}.").format(summary=summary_of(undone[0]))
    return ngettext("Undid {count} decision.", "Undid {count} decisions.", len(undone)).format(count=len(undone))
