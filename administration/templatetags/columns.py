"""Showing how a table's columns are read."""

from django import template

from administration.forms.columns import TITLES, choice
from pipeline.importers.report import ColumnUse

register = template.Library()


@register.filter
def field_title(field: str) -> str:
    return str(TITLES.get(field, field))


@register.filter
def menu(use: ColumnUse) -> list[tuple[str, str, bool]]:
    """Each option's value and title, and whether it is the chosen one."""
    return [(choice(use.header, use.field, field), str(title), field == use.field) for field, title in TITLES.items()]
