"""Walking the trees, and editing one concept."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.middleware import HtmxDetails

from accounts.permissions import moderator_required, person
from moderation import deciding, history, queue, rights, trees
from moderation.buttons import category_buttons
from moderation.cards import evidence
from moderation.context import Context
from moderation.edits import may_categorise
from moderation.effects import MANY_PHOTOS, Effect, effect_of
from moderation.forms import EditForm, FindForm, cleaned
from moderation.inputs import LONGEST_LABEL, TreeEdit, edit_from
from moderation.names import summary_of
from moderation.refusals import Refused, Unknown
from moderation.views.history import rows_of
from moderation.views.outcomes import explaining, link
from pipeline.core.categories import Category, Facet, facet_of
from pipeline.index.filters import Under

RECENT = 10


@moderator_required
@require_safe
@vary_on_headers("HX-Request")
@explaining
def show(request: HttpRequest) -> HttpResponse:
    context, wanted = Context(person(request)), cleaned(FindForm, request.GET)
    concept = context.concept(wanted["term"]) if wanted["term"] else None
    found = [match for match in trees.search(context, wanted["find"]) if match.concept != concept]
    page = {
        "concept": concept,
        # A search is no fresh look at the concept, so it keeps what its page had seen.
        "term": wanted["term"],
        "seen": context.decisions.newest if wanted["seen"] is None else wanted["seen"],
        "find": wanted["find"],
        "found": [(match, rights.may_change(context, match.concept.id)) for match in found],
    }
    if HtmxDetails(request):
        return render(request, "moderation/matches.html", page)
    page |= {"longest_label": LONGEST_LABEL, "limited": bool(context.branches)}
    if concept is None:
        page["families"] = [trees.family(context, None, facet) for facet in Facet]
        page["categories"] = [one for one in category_buttons() if facet_of(Category(one.value))]
        return render(request, "moderation/roots.html", page)
    recent = history.page(context, term=concept.id, limit=RECENT)
    page |= {
        "outline": trees.outline(context, concept),
        "categories": [one for one in category_buttons() if may_categorise(context, concept, Category(one.value))],
        "reading": context.catalogue.reading(concept.id),
        "photos": evidence(context, Under(concept.id)),
        "reports": queue.open_reports(context, concept),
        "rows": rows_of(context, recent),
        "older": recent.before,
    }
    return render(request, "moderation/concept.html", page)


@moderator_required
@require_POST
@explaining
def edit(request: HttpRequest) -> HttpResponse:
    fields = cleaned(EditForm, request.POST)
    wanted = edit_from(fields)
    try:
        if not fields["confirmed"] and (effect := _large_effect(Context(person(request)), wanted)):
            return render(request, "moderation/confirm.html", {"effect": effect, "edit": wanted})
        decision = deciding.edit(person(request), wanted)
    except Unknown:
        raise
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return _to_editor(request, wanted.term)
    messages.success(request, f"{summary_of(decision)}.")
    return _to_editor(request, decision.term)


def _large_effect(context: Context, wanted: TreeEdit) -> Effect | None:
    if context.catalogue.size(wanted.term) < MANY_PHOTOS:
        return None
    effect = effect_of(context, wanted)
    return effect if effect.photos >= MANY_PHOTOS else None


def _to_editor(request: HttpRequest, term: str) -> HttpResponse:
    """An edit can empty a seeded heading, which is then gone."""
    still_there = Context(person(request)).catalogue.concept(term)
    return redirect(link("moderation:concept", term=term) if still_there else reverse("moderation:concept"))
