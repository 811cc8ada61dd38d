"""Walking the trees, and editing one concept."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.middleware import HtmxDetails

from accounts.permissions import moderator_required, person
from moderation import deciding, history, trees
from moderation.buttons import CATEGORIES
from moderation.cards import evidence
from moderation.context import Context
from moderation.inputs import LONGEST_LABEL, EditSerializer, SearchSerializer, checked
from moderation.refusals import Refused, Unknown
from moderation.views.outcomes import explaining, link
from pipeline.core.categories import Facet
from pipeline.index.filters import Under

RECENT = 10


@moderator_required
@require_safe
@vary_on_headers("HX-Request")
@explaining
def show(request: HttpRequest) -> HttpResponse:
    context, wanted = Context(person(request)), checked(SearchSerializer, request.GET)
    concept = context.concept(wanted["term"]) if wanted.get("term") else None
    found = [match for match in trees.search(context, wanted["find"]) if match.concept != concept]
    page = {"concept": concept, "find": wanted["find"], "found": found, "seen": context.decisions.newest}
    if HtmxDetails(request):
        return render(request, "moderation/matches.html", page)
    page |= {"categories": CATEGORIES, "longest_label": LONGEST_LABEL, "limited": bool(context.branches)}
    if concept is None:
        roots = [trees.family(context, None, facet) for facet in Facet]
        return render(request, "moderation/roots.html", page | {"families": roots})
    page |= {
        "outline": trees.outline(context, concept),
        "reading": context.catalogue.reading(concept.id),
        "photos": evidence(context, Under(concept.id)),
        "record": history.record(context, term=concept.id, limit=RECENT),
    }
    return render(request, "moderation/concept.html", page)


@moderator_required
@require_POST
@explaining
def edit(request: HttpRequest) -> HttpResponse:
    wanted = checked(EditSerializer, request.POST)
    try:
        decision = deciding.edit(person(request), wanted)
    except Unknown:
        raise
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(link("moderation:concept", term=wanted.term))
    messages.success(request, f"{decision.summary}.")
    return redirect(link("moderation:concept", term=decision.term))
