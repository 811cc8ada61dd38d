"""Filters that every template has."""

from django import template
from django.utils.translation import gettext

from pipeline.core.names import NAMES
from pipeline.core.reasons import heading_label
from pipeline.wording import worded

register = template.Library()
register.filter(worded)


@register.filter
def translated(stored: str) -> str:
    """A sentence that was stored in English. One that the catalogues lack stays as it is."""
    return gettext(stored)


@register.filter
def named(value: str) -> str:
    """A facet, a category or a built-in heading."""
    return worded(NAMES.get(value) or (heading_label(value) if value else ""))
