"""Choosing another parent for a card's child."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.middleware import HtmxDetails

from accounts.permissions import moderator_required, person
from moderation import rights, trees
from moderation.context import Context
from moderation.forms import FindForm, QuestionForm, cleaned
from moderation.inputs import question_from
from moderation.views.outcomes import explaining
from pipeline.index.results import Node


@moderator_required
@require_safe
@vary_on_headers("HX-Request")
@explaining
def parents(request: HttpRequest) -> HttpResponse:
    """Those that match a search, or else the likely ones."""
    context, question = Context(person(request)), question_from(cleaned(QuestionForm, request.GET))
    text, child = cleaned(FindForm, request.GET)["find"], context.concept(question.term)
    found = trees.search(context, text) if text else trees.likely_parents(context, question)
    usable = [match for match in found if _can_hold(context, match.concept, child)][: trees.MATCHES]
    filters = request.GET.get("filters", "")
    page = {"question": question, "child": child, "find": text, "found": usable, "filters": filters}
    return render(request, f"moderation/{'parent_choices' if HtmxDetails(request) else 'parents'}.html", page)


def _can_hold(context: Context, parent: Node, child: Node) -> bool:
    in_a_tree = parent.offered and bool(parent.facets)
    return in_a_tree and rights.may_change(context, parent.id) and not context.catalogue.is_under(parent.id, child.id)
