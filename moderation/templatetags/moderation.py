"""Links and strips of sample photos."""

from django import template
from django.template import RequestContext
from django.urls import reverse

from accounts.permissions import is_admin
from browse.tiles import tiles
from moderation.cards import Evidence
from pipeline.index.results import Node

register = template.Library()


@register.filter
def editor(concept: Node) -> str:
    return reverse("moderation:concept", query={"term": concept.id})


@register.inclusion_tag("moderation/samples.html", takes_context=True)
def samples(
    context: RequestContext, evidence: Evidence, title: str, *within: Node, without: Node | None = None
) -> dict[str, object]:
    query = {"in": [concept.id for concept in within], "not": [without.id] if without else []}
    return {
        "title": title,
        "evidence": evidence,
        "tiles": tiles(evidence.samples, admin=is_admin(context.request)),
        "url": reverse("browse:photos", query=query),
    }
