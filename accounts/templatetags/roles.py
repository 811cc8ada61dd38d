"""The names of roles, in the reader's language."""

from django import template
from django.utils.translation import gettext_lazy as _

register = template.Library()
NAMES = {"visitor": _("visitor"), "moderator": _("moderator"), "admin": _("admin")}


@register.filter
def role_name(role: str) -> str:
    return str(NAMES[role])
