"""Importing, and removing sources."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery, Value
from django.utils.translation import gettext as _

from administration import uploads
from administration.actions.errors import blamed_on
from administration.actions.runs import active_runs
from pipeline.core.errors import ClassTagError
from pipeline.importers.locations import is_remote, location_of
from pipeline.importers.options import ImportOptions
from pipeline.library import removing
from pipeline.models import Photo, Run, Source, StatementRow, User
from pipeline.runs import queue


def start_import(by: User, files: Sequence[UploadedFile] = (), locations: Sequence[str] = (), **choices: Any) -> Run:
    """`choices` are fields of `ImportOptions`; an empty one takes its default."""
    if not files and not locations:
        raise ValidationError({"files": _("Choose files to upload, or name a folder on the server.")})
    for location in locations:
        # Unlike `Path.exists`, this answers for a name that is too long or a folder that may not be entered.
        if not is_remote(location) and not (Path(location).is_absolute() and os.path.exists(location)):  # noqa: PTH110
            message = _("The server has no file or folder with the whole path “%(path)s”.")
            raise ValidationError({"locations": message % {"path": location}})
    with blamed_on("files"):
        stored = map(str, uploads.store(files))
    chosen = {name: value for name, value in choices.items() if value}
    return queue.submit(Run.Kind.IMPORT, ImportOptions([*locations, *stored], **chosen), by)


def all_sources() -> QuerySet[Source]:
    """All photos and the removed ones are each counted from an index; counting the rest would read every row."""
    led = Photo.objects.filter(source=OuterRef("pk")).values(count=Func(Value(1), function="COUNT"))
    shared = StatementRow.objects.filter(source=OuterRef("pk"), withdrawn=False, photo__removed=False)
    distinct = Func("photo", template="COUNT(DISTINCT %(expressions)s)", output_field=IntegerField())
    others = shared.exclude(photo__source=F("source")).values(count=distinct)
    photo_count = Subquery(led) - Subquery(led.filter(removed=True)) + Subquery(others)
    return Source.objects.defer("paths", "rulings").annotate(photo_count=photo_count).order_by("-id")


def import_again(source: Source, by: User) -> Run:
    if not (location := location_of(source)):
        message = _("%(source)s was put together from several files. Import those again instead.")
        raise ClassTagError(message % {"source": source.name})
    return queue.submit(Run.Kind.IMPORT, ImportOptions([location]), by)


def remove_source(source: Source, by: User) -> Run:
    if active_runs().filter(kind=Run.Kind.IMPORT).exists():
        raise ClassTagError(_("An import is under way. Wait for it or cancel it, then remove the source."))
    removing.remove_source(source, by)
    return queue.submit(Run.Kind.PUBLISH, by=by)
