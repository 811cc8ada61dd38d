"""`{% icon "name" %}` draws a symbol of static/images/icons.svg."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()


@cache
def _markup(name: str) -> str:
    sprite = static("images/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag
def icon(name: str) -> str:
    return _markup(name)
