"""The queue's page and its key presses. The filters are in the query string of each."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.middleware import HtmxDetails
from rest_framework import serializers

from classtag_site.accounts.permissions import moderator_required, person
from moderation import deciding, history, queue, trees, undoing
from moderation.buttons import buttons_for
from moderation.cards import card_of, proposal_for
from moderation.desk import Desk
from moderation.inputs import AnswerSerializer, AskedSerializer, FindSerializer, ScopeSerializer, checked, choice
from moderation.questions import Proposal, Question
from moderation.refusals import AlreadyDecided, Refused
from moderation.views.outcomes import explaining
from pipeline.categories import Facet
from pipeline.doubts import Kind
from pipeline.index.results import Node
from pipeline.models import Decision, Skip

HAND = 4


class HandSerializer(serializers.Serializer[Any]):
    """What the page's script has loaded, and how many more cards it wants, and the kind of its last one."""

    held = serializers.ListField(child=serializers.CharField(), default=list)
    wanted = serializers.IntegerField(default=0, min_value=0, max_value=HAND)
    run = choice(Kind, default=Kind.RELATION)


@moderator_required
@require_safe
@explaining
def show(request: HttpRequest) -> HttpResponse:
    desk, scope = Desk(person(request)), checked(ScopeSerializer, request.GET)
    context = _table(request, desk, queue.deal(desk, scope, HAND)) | {
        "scope": scope,
        "branch": desk.concept(scope.branch) if scope.branch else None,
        "own_branches": list(filter(None, map(desk.catalogue.concept, desk.branches))),
        "kinds": list(Kind),
        "facets": list(Facet),
        "hand_size": HAND,
    }
    return render(request, "moderation/queue.html", context)


@moderator_required
@require_POST
@explaining
def answer(request: HttpRequest) -> HttpResponse:
    given = checked(AnswerSerializer, request.POST)

    def step() -> Question | None:
        try:
            deciding.answer(person(request), given)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return None if isinstance(refusal, AlreadyDecided) else given.question
        return None

    return _after(request, step)


@moderator_required
@require_POST
@explaining
def skip(request: HttpRequest) -> HttpResponse:
    question = checked(AskedSerializer, request.POST)
    return _after(request, lambda: queue.skip(Desk(person(request)), question))


@moderator_required
@require_POST
@explaining
def unskip(request: HttpRequest) -> HttpResponse:
    person(request).skips.all().delete()
    return _to_queue(request)


@moderator_required
@require_POST
@explaining
def back(request: HttpRequest) -> HttpResponse:
    """Undo the last answer or skip, and ask its question again."""

    def step() -> Question | None:
        last = history.last_step(Desk(person(request)))
        if last is None or request.POST.get("step") != _name(last):
            messages.warning(request, "That is no longer your last step, so nothing was undone.")
            return None
        if isinstance(last, Skip):
            last.delete()
        else:
            try:
                undoing.undo(person(request), [last.pk])
            except Refused as refusal:
                messages.warning(request, str(refusal))
                return None
            messages.info(request, f"Undone: {last.summary}.")
        return Question.from_key(last.question) if last.question else None

    return _after(request, step)


@moderator_required
@require_safe
@vary_on_headers("HX-Request")
@explaining
def parents(request: HttpRequest) -> HttpResponse:
    """Other parents to choose from: those that match a search, or else the likely ones."""
    desk, question = Desk(person(request)), checked(AskedSerializer, request.GET)
    text, child = checked(FindSerializer, request.GET)["find"], desk.concept(question.term)
    found = trees.search(desk, text) if text else trees.likely_parents(desk, question)
    usable = [match for match in found if _can_hold(desk, match.concept, child)][: trees.MATCHES]
    filters = request.GET.get("filters", "")
    context = {"question": question, "child": child, "find": text, "found": usable, "filters": filters}
    return render(request, f"moderation/{'parent_choices' if HtmxDetails(request) else 'parents'}.html", context)


def _can_hold(desk: Desk, parent: Node, child: Node) -> bool:
    in_a_tree = parent.offered and bool(parent.facets)
    return in_a_tree and desk.may_change(parent.id) and not desk.catalogue.is_under(parent.id, child.id)


def _after(request: HttpRequest, step: Callable[[], Question | None]) -> HttpResponse:
    """Take the step, then send the page's script the cards that it lacks, after any question that comes back."""
    scope, hand = checked(ScopeSerializer, request.GET), checked(HandSerializer, request.POST)
    again = step()
    if "wanted" not in request.POST:
        return _to_queue(request)
    desk = Desk(person(request))
    returned = proposal_for(desk, again) if again else None
    held = [*hand["held"], again.term] if again else hand["held"]
    dealt = queue.deal(desk, scope, hand["wanted"], held, hand["run"])
    context = _table(request, desk, [returned, *dealt] if returned else dealt)
    return render(request, "moderation/dealt.html", context | {"returned": returned is not None})


def _to_queue(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("moderation:queue", query=request.GET))


def _table(request: HttpRequest, desk: Desk, proposals: list[Proposal]) -> dict[str, object]:
    last = history.last_step(desk)
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    cards = [card_of(desk, proposal) for proposal in proposals]
    return {
        "hand": [(card, buttons_for(card)) for card in cards],
        "filters": request.GET.urlencode(),
        "last": last,
        "last_step": last and _name(last),
        "skipped": desk.user.skips.count(),
        "today": desk.user.decisions.filter(at__gte=today, undone_at=None).count(),
    }


def _name(step: Decision | Skip) -> str:
    """The undo form names its step, so that sending it twice does not take back two."""
    return f"{type(step).__name__}-{step.pk}"
