"""Checking a concept's photos, and taking chosen ones out of it."""

from itertools import islice
from math import inf

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.permissions import moderator_required, person
from moderation import deciding, photos, rights
from moderation.context import Context
from moderation.forms import AnswerForm, FindForm, PhotosForm, cleaned
from moderation.inputs import answer_from
from moderation.names import summary_of
from moderation.refusals import AlreadyDecided
from moderation.views.outcomes import explaining, link, way_back
from pipeline.core.questions import SCREENFUL, Question, QuestionKind
from pipeline.models import Decision


@moderator_required
@require_http_methods(["GET", "HEAD", "POST"])
@explaining
def check(request: HttpRequest) -> HttpResponse:
    """Like a card of doubtful photos, for any concept, and on to its surest photos."""
    if request.method == "POST":
        return _save(request)
    context = Context(person(request))
    concept = context.concept(cleaned(FindForm, request.GET)["term"])
    rights.require_own(context, concept)
    page = {
        "concept": concept,
        "question": Question(QuestionKind.SENSE, concept.id),
        "photos": list(islice(photos.unchecked(context, concept, below=inf), SCREENFUL)),
        "just_saved": Decision.objects.standing().filter(pk__in=request.session.pop("checked", [])),
    }
    return render(request, "moderation/photos.html", page)


def _save(request: HttpRequest) -> HttpResponse:
    given = answer_from(cleaned(AnswerForm, request.POST))
    try:
        request.session["checked"] = [deciding.answer(person(request), given).pk]
    except AlreadyDecided as refusal:
        messages.warning(request, str(refusal))
    return redirect(link("moderation:photos", term=given.question.term))


@moderator_required
@require_POST
@explaining
def unfile(request: HttpRequest) -> HttpResponse:
    sent = cleaned(PhotosForm, request.POST)
    try:
        messages.success(request, f"{summary_of(deciding.unfile(person(request), sent['term'], sent['photos']))}.")
    except AlreadyDecided as refusal:
        messages.warning(request, str(refusal))
    return redirect(way_back(request, link("moderation:concept", term=sent["term"])))
