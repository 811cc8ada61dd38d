"""Small words and figures for the admin's pages."""

import os
from pathlib import PurePath
from typing import Any

import msgspec
from django import template
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.branches import branch_labels
from pipeline.core.reasons import Reason
from pipeline.importers.locations import location_of, shown_location, shown_name
from pipeline.importers.report import Problem
from pipeline.knowledge.siglip import SIGLIP
from pipeline.library import serving
from pipeline.library.pictures import with_local_pictures
from pipeline.models import Run
from pipeline.runs.queue import worker_alive
from pipeline.wording import worded

register = template.Library()
register.filter(branch_labels)
register.filter(location_of)
register.filter(shown_location)
register.filter(shown_name)
register.simple_tag(worker_alive)

NAMES = {
    "train": _("Training %(number)s"),
    "import": _("Import %(number)s"),
    "publish": _("Update %(number)s"),
    "restore": _("Restore %(number)s"),
    "pictures": _("Pictures %(number)s"),
}
STATUSES = {
    "queued": _("queued"),
    "running": _("running"),
    "done": _("done"),
    "failed": _("failed"),
    "cancelled": _("cancelled"),
}


@register.filter
def run_name(run: Run) -> str:
    return NAMES[run.kind] % {"number": run.pk}


@register.inclusion_tag("administration/pictures_card.html", takes_context=True)
def pictures_card(context: template.Context, only_at_first: bool = False) -> dict[str, Any]:
    """`only_at_first` offers it until an admin has once chosen."""
    if only_at_first and Run.objects.filter(kind=Run.Kind.PICTURES).exists():
        return {}
    served = serving.current()
    return {
        "csrf_token": context.get("csrf_token"),
        "pictures": with_local_pictures().count(),
        "on": served.site.pictures,
        "seen": len(served.snapshot.sightings.ids) if served.snapshot.sightings else 0,
        "looking": any(run.is_active for run in Run.objects.filter(kind=Run.Kind.PICTURES)[:1]),
        "download": "" if SIGLIP.find() else SIGLIP.stated_size,
    }


@register.filter
def run_status(run: Run) -> str:
    return str(STATUSES[run.status])


@register.filter
def shown_locations(locations: list[str]) -> str:
    return ", ".join(dict.fromkeys(map(shown_location, locations)))


@register.filter
def within(problem: Problem, location: str) -> str:
    """The problem, without the folders that all of a source's files share."""
    return problem.worded().removeprefix(f"{PurePath(location).parent}{os.sep}")


@register.filter
def error_of(run: Run) -> str:
    """Some errors, and all of older runs, are stored only as English text."""
    stored = run.report.get("error") if run.error else None
    return worded(msgspec.convert(stored, Reason)) if stored else gettext(run.error)


@register.filter
def refusals_of(run: Run) -> list[str]:
    stored = run.report.get("refusals") or run.report.get("refused", [])
    return [worded(cause) for cause in msgspec.convert(stored, list[Reason | str])]


@register.filter
def duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 1), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
