"""The history of decisions, and undoing them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.permissions import moderator_required, person
from moderation import history, undoing
from moderation.context import Context
from moderation.inputs import HistorySerializer, UndoSerializer, checked
from moderation.questions import Verdict
from moderation.refusals import Entangled
from moderation.views.outcomes import explaining, way_back
from pipeline.models import Decision, User


@moderator_required
@require_safe
@explaining
def show(request: HttpRequest) -> HttpResponse:
    context, wanted = Context(person(request)), checked(HistorySerializer, request.GET)
    name = wanted.get("person", "")
    page = {
        "record": history.record(context, **wanted),
        "person": name,
        "people": User.objects.filter(pk__in=Decision.objects.values("by")).order_by("username"),
        "concept": context.concept(wanted["term"]) if wanted.get("term") else None,
        "may_undo_all": name and undoing.may_undo_all(context.user, name),
    }
    return render(request, "moderation/history.html", page)


@moderator_required
@require_POST
@explaining
def undo(request: HttpRequest) -> HttpResponse:
    wanted, back = checked(UndoSerializer, request.POST), way_back(request, reverse("moderation:history"))
    try:
        undone = undoing.undo(person(request), **wanted)
    except Entangled as refusal:
        page = {"reason": str(refusal), "wanted": wanted, "back": back}
        return render(request, "moderation/entangled.html", page, status=refusal.status)
    messages.success(
        request, f"Undone: {undone[0].summary}." if len(undone) == 1 else f"Undid {len(undone)} decisions."
    )
    # The page of a heading is gone once its adding is undone.
    headings_gone = any(decision.verdict == Verdict.ADD for decision in undone)
    return redirect(reverse("moderation:history") if headings_gone else back)
