"""The queue's page and its key presses. The filters are in the query string of each."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.permissions import moderator_required, person
from moderation import deciding, history, queue, undoing
from moderation.buttons import buttons_for
from moderation.cards import card_of, still_open
from moderation.context import Context
from moderation.forms import HAND, AnswerForm, HandForm, QuestionForm, ScopeForm, cleaned
from moderation.inputs import Scope, answer_from, question_from
from moderation.refusals import AlreadyDecided, Refused
from moderation.views.history import said_of_undoing
from moderation.views.outcomes import explaining, way_back
from pipeline.core.categories import Facet
from pipeline.core.questions import Question, QuestionKind, ScoredQuestion
from pipeline.models import Decision, Skip


class StepOutcome(NamedTuple):
    again: Question | None = None  # a question that comes back
    saved: bool = True


@moderator_required
@require_safe
@explaining
def show(request: HttpRequest) -> HttpResponse:
    context, scope = Context(person(request)), Scope(**cleaned(ScopeForm, request.GET))
    page = _table(request, context, queue.deal(context, scope, HAND), not request.session.pop("unsaved", False)) | {
        "scope": scope,
        "branch": context.concept(scope.branch) if scope.branch else None,
        "own_branches": ", ".join(top.label for top in map(context.catalogue.concept, context.branches) if top),
        "kinds": list(QuestionKind),
        "facets": list(Facet),
        "hand_size": HAND,
    }
    return render(request, "moderation/queue.html", page)


@moderator_required
@require_POST
@explaining
def answer(request: HttpRequest) -> HttpResponse:
    given = answer_from(cleaned(AnswerForm, request.POST))

    def step() -> StepOutcome:
        try:
            deciding.answer(person(request), given)
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return StepOutcome(None if isinstance(refusal, AlreadyDecided) else given.question, saved=False)
        return StepOutcome()

    return _after(request, step)


@moderator_required
@require_POST
@explaining
def skip(request: HttpRequest) -> HttpResponse:
    question = question_from(cleaned(QuestionForm, request.POST))

    def step() -> StepOutcome:
        queue.skip(Context(person(request)), question)
        return StepOutcome()

    return _after(request, step)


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

    def step() -> StepOutcome:
        last = history.last_step(Context(person(request)))
        if last is None or request.POST.get("step") != _name(last):
            messages.warning(request, _("That is no longer your last step, so nothing was undone."))
            return StepOutcome()
        if isinstance(last, Skip):
            last.delete()
        else:
            try:
                messages.info(request, said_of_undoing(undoing.undo(person(request), [last.pk])))
            except Refused as refusal:
                messages.warning(request, str(refusal))
                return StepOutcome()
        return StepOutcome(Question.from_key(last.question) if last.question else None)

    return _after(request, step)


def _after(request: HttpRequest, step: Callable[[], StepOutcome]) -> HttpResponse:
    """Take the step, then send the page's script the cards that it lacks, after any question that comes back."""
    scope, hand = Scope(**cleaned(ScopeForm, request.GET)), cleaned(HandForm, request.POST)
    again, saved = step()
    if hand["wanted"] is None:
        request.session["unsaved"] = not saved
        return _to_queue(request)
    context = Context(person(request))
    returned = still_open(context, again) if again else None
    dealt = queue.deal(
        context, scope, hand["wanted"], [*hand["held"], again.term] if again else hand["held"], hand["run"]
    )
    page = _table(request, context, [returned, *dealt] if returned else dealt, saved)
    return render(request, "moderation/dealt.html", page | {"returned": returned is not None})


def _to_queue(request: HttpRequest) -> HttpResponse:
    return redirect(way_back(request, reverse("moderation:queue", query=request.GET)))


def _table(request: HttpRequest, context: Context, dealt: list[ScoredQuestion], saved: bool) -> dict[str, object]:
    """After an answer that was not saved there is no undo: it would be meant for that answer, and hit an older one."""
    last = history.last_step(context) if saved else None
    today = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    cards = [card_of(context, scored) for scored in dealt]
    return {
        "hand": [(card, buttons_for(context, card)) for card in cards],
        "filters": request.GET.urlencode(),
        "last": last if isinstance(last, Decision) else None,
        "last_step": last and _name(last),
        "unsaved": not saved,
        "skipped": context.user.skips.count(),
        "today": context.user.decisions.filter(at__gte=today, undone_at=None).count(),
    }


def _name(step: Decision | Skip) -> str:
    """The undo form names its step, so that sending it twice does not take back two."""
    return f"{type(step).__name__}-{step.pk}"
