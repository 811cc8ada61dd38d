"""Ticking off a parent's proposed children on one screen."""

from itertools import islice

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec import Struct

from accounts.permissions import moderator_required, person
from browse.tiles import tiles
from moderation import deciding, queue, trees
from moderation.cards import PhotoSample, evidence
from moderation.context import Context
from moderation.forms import FamilyForm, TicksForm, cleaned
from moderation.inputs import Scope
from moderation.views.outcomes import explaining, link
from pipeline.core.categories import Facet
from pipeline.core.questions import QuestionKind, ScoredQuestion
from pipeline.index.filters import Only
from pipeline.index.results import Node
from pipeline.models import Decision

CHILDREN_SHOWN = 60


class ProposedChild(Struct, frozen=True):
    concept: Node
    scored: ScoredQuestion
    own: PhotoSample
    shown: bool
    picture: str | None


@moderator_required
@require_http_methods(["GET", "HEAD", "POST"])
@explaining
def children(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _tick_off(request)
    context, wanted = Context(person(request)), cleaned(FamilyForm, request.GET)
    parent, facet = context.concept(wanted["parent"]), wanted["facet"]
    waiting = queue.models_questions(context, Scope(QuestionKind.RELATION, facet, parent=parent.id))
    found = {
        child.concept: child
        for child in (_child(context, one, parent, facet) for one in islice(waiting, CHILDREN_SHOWN))
    }
    page = {
        "parent": parent,
        "place": trees.place_of(context, parent, facet),
        "children": sorted(found.values(), key=lambda child: (not child.shown, -(child.scored.confidence or 0))),
        "more": next(waiting, None) is not None,
        "just_saved": Decision.objects.standing().filter(pk__in=request.session.pop("ticked", [])),
    }
    return render(request, "moderation/children.html", page)


def _child(context: Context, scored: ScoredQuestion, parent: Node, facet: Facet) -> ProposedChild:
    concept = context.concept(scored.question.term)
    own = evidence(context, Only(concept.id), samples=1)
    picture = next((tile.thumbnail for tile in tiles(own.samples, admin=context.user.is_admin)), None)
    return ProposedChild(concept, scored, own, context.catalogue.parent(concept.id, facet) == parent, picture)


def _tick_off(request: HttpRequest) -> HttpResponse:
    """Every child on the screen comes as `wrong`, and the ticked ones as `correct` too."""
    ticks = cleaned(TicksForm, request.POST)
    wrong = [] if "leave_rest" in request.POST else ticks["wrong"]
    ticked = deciding.tick_off(person(request), ticks["parent"], ticks["facet"], ticks["correct"], wrong)
    request.session["ticked"] = [decision.pk for decision in ticked.decisions]
    for refusal in ticked.refusals:
        messages.warning(request, str(refusal))
    # A seeded heading that has lost all its children is gone.
    if not Context(person(request)).catalogue.concept(ticks["parent"]):
        return redirect("moderation:queue")
    return redirect(link("moderation:children", parent=ticks["parent"], facet=ticks["facet"]))
