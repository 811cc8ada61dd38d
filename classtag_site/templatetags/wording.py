"""Filters that every template has."""

from django import template

from pipeline.core.names import NAMES
from pipeline.wording import worded

register = template.Library()
register.filter(worded)


@register.filter
def named(value: str) -> str:
    """A facet or a category."""
    return worded(NAMES.get(value, value or ""))
