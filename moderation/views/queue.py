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

from accounts.permissions import moderator_required, person
from moderation import deciding, history, queue, trees, undoing
from moderation.buttons import buttons_for
from moderation.cards import card_of, proposal_for
from moderation.context import Context
from moderation.inputs import AnswerSerializer, AskedSerializer, FindSerializer, ScopeSerializer, checked, choice
from moderation.questions import Proposal, Question
from moderation.refusals import AlreadyDecided, Refused
from moderation.views.outcomes import explaining
from pipeline.core.categories import Facet
from pipeline.index.doubts import QuestionKind
from pipeline.index.results import Node
from pipeline.models import Decision, Skip

HAND = 4


class HandSerializer(serializers.Serializer[Any]):
    """What the page's script has loaded, and how many more cards it wants, and the kind of its last one."""

    held = serializers.ListField(child=serializers.CharField(), default=list)
    wanted = serializers.IntegerField(default=0, min_value=0, max_value=HAND)
    run = choice(QuestionKind, default=QuestionKind.RELATION)


@moderator_required
@require_safe
@explaining
def show(request: HttpRequest) -> HttpResponse:
    context, scope = Context(person(request)), checked(ScopeSerializer, request.GET)
    page = _table(request, context, queue.deal(context, scope, HAND)) | {
        "scope": scope,
        "branch": context.concept(scope.branch) if scope.branch else None,
        "own_branches": list(filter(None, map(context.catalogue.concept, context.branches))),
        "kinds": list(QuestionKind),
        "facets": list(Facet),
        "hand_size": HAND,
    }
    return render(request, "moderation/queue.html", page)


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
    return _after(request, lambda: queue.skip(Context(person(request)), question))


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
        last = history.last_step(Context(person(request)))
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
    context, question = Context(person(request)), checked(AskedSerializer, request.GET)
    text, child = checked(FindSerializer, request.GET)["find"], context.concept(question.term)
    found = trees.search(context, text) if text else trees.likely_parents(context, question)
    usable = [match for match in found if _can_hold(context, match.concept, child)][: trees.MATCHES]
    filters = request.GET.get("filters", "")
    page = {"question": question, "child": child, "find": text, "found": usable, "filters": filters}
    return render(request, f"moderation/{'parent_choices' if HtmxDetails(request) else 'parents'}.html", page)


def _can_hold(context: Context, parent: Node, child: Node) -> bool:
    in_a_tree = parent.offered and bool(parent.facets)
    return in_a_tree and context.may_change(parent.id) and not context.catalogue.is_under(parent.id, child.id)


def _after(request: HttpRequest, step: Callable[[], Question | None]) -> HttpResponse:
    """Take the step, then send the page's script the cards that it lacks, after any question that comes back."""
    scope, hand = checked(ScopeSerializer, request.GET), checked(HandSerializer, request.POST)
    again = step()
    if "wanted" not in request.POST:
        return _to_queue(request)
    context = Context(person(request))
    returned = proposal_for(context, again) if again else None
    held = [*hand["held"], again.term] if again else hand["held"]
    dealt = queue.deal(context, scope, hand["wanted"], held, hand["run"])
    page = _table(request, context, [returned, *dealt] if returned else dealt)
    return render(request, "moderation/dealt.html", page | {"returned": returned is not None})


def _to_queue(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("moderation:queue", query=request.GET))


def _table(request: HttpRequest, context: Context, proposals: list[Proposal]) -> dict[str, object]:
    last = history.last_step(context)
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    cards = [card_of(context, proposal) for proposal in proposals]
    return {
        "hand": [(card, buttons_for(card)) for card in cards],
        "filters": request.GET.urlencode(),
        "last": last,
        "last_step": last and _name(last),
        "skipped": context.user.skips.count(),
        "today": context.user.decisions.filter(at__gte=today, undone_at=None).count(),
    }


def _name(step: Decision | Skip) -> str:
    """The undo form names its step, so that sending it twice does not take back two."""
    return f"{type(step).__name__}-{step.pk}"
