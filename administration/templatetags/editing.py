"""What the visitor's pages gain for an admin: the bar for many photos, and the offer to undo."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from administration.actions.editing import edits_and_undos
from administration.edit_sentences import described, is_redo
from administration.forms.editing import ManyPhotosForm
from administration.pages.editing import LAST_CHANGE
from browse.query.state import Query
from pipeline.library.following import prepare_for_edits
from pipeline.models import Change, SiteSettings

register = template.Library()
register.filter(described)


@register.filter
def undo_label(change: Change) -> str:
    return _("Undo") if is_redo(change) else _("Redo")


@register.inclusion_tag("administration/select_many.html", takes_context=True)
def select_many(context: template.Context) -> dict[str, Any]:
    visit = context["visit"]
    prepare_for_edits(SiteSettings.load())
    return {"visit": visit, "form": ManyPhotosForm(), "selection": Query(visit.query.filters).string()}


@register.inclusion_tag("administration/last_change.html", takes_context=True)
def last_change(context: template.Context) -> dict[str, Any]:
    number = context["request"].session.pop(LAST_CHANGE, None)
    return {"change": edits_and_undos().filter(pk=number).first() if number else None}
