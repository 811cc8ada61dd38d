"""Names, links and strips of photos."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html

from accounts.permissions import is_admin
from browse.tiles import tiles
from moderation.cards import PhotoSample
from moderation.names import NAMES, summary_of
from moderation.views.outcomes import link
from pipeline.index.results import Node
from pipeline.wording import worded

register = template.Library()
register.filter("summary", summary_of)
register.simple_tag(link)


@register.filter
def editor(concept: Node) -> str:
    return link("moderation:concept", term=concept.id)


@register.filter
def named(value: str) -> str:
    """A facet, a category, a kind of question or a relation's status."""
    return worded(NAMES[value])


@register.filter
def bold(text: str) -> str:
    """For a gap in a translated sentence, which then holds no markup."""
    return format_html("<b>{}</b>", text)


@register.inclusion_tag("moderation/samples.html", takes_context=True)
def samples(
    context: RequestContext, evidence: PhotoSample, title: str, *within: Node, without: Node | None = None
) -> dict[str, object]:
    query = {"in": [concept.id for concept in within], "not": [without.id] if without else []}
    return {
        "title": title,
        "evidence": evidence,
        "tiles": tiles(evidence.samples, admin=is_admin(context.request)),
        "url": reverse("browse:photos", query=query),
    }


@register.inclusion_tag("moderation/screenful.html", takes_context=True)
def screenful(context: RequestContext, photos: list[int]) -> dict[str, object]:
    return {"tiles": tiles(photos, admin=is_admin(context.request))}
