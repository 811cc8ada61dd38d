"""Links, shares and strips of sample photos."""

from django import template
from django.template import RequestContext
from django.urls import reverse

from browse.tiles import tiles
from classtag_site.accounts.permissions import is_admin
from moderation.cards import Evidence
from pipeline.index.results import Node

register = template.Library()


@register.filter
def editor(concept: Node) -> str:
    return reverse("moderation:concept", query={"term": concept.id})


@register.filter
def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return "–"
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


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
