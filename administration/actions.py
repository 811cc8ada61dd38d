"""What an admin does with one click, from a page or through the API."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import Func, OuterRef, QuerySet, Subquery, Value

from pipeline.core.errors import ClassTagError
from pipeline.importers.locations import location_of
from pipeline.importers.options import ImportOptions
from pipeline.library import editing
from pipeline.models import Photo, Run, Source, User
from pipeline.runs import queue
from pipeline.runs.options import RestoreOptions, TrainOptions

OPTIONS: dict[str, type[msgspec.Struct]] = {
    Run.Kind.TRAIN: TrainOptions,
    Run.Kind.IMPORT: ImportOptions,
    Run.Kind.RESTORE: RestoreOptions,
}


def runs() -> QuerySet[Run]:
    queue.reap()
    return Run.objects.select_related("by")


def active_runs() -> QuerySet[Run]:
    return runs().filter(status__in=[Run.Status.QUEUED, Run.Status.RUNNING])


def cancel(run: Run) -> None:
    if not run.is_active and run.status != Run.Status.CANCELLED:
        raise ClassTagError(f"Run {run.pk} has already ended.")
    queue.cancel(run)
    run.refresh_from_db()


def repeat(run: Run, by: User) -> Run:
    if run.is_active:
        raise ClassTagError(f"Run {run.pk} has not ended yet.")
    options = msgspec.convert(run.options, OPTIONS[run.kind]) if run.kind in OPTIONS else None
    return queue.submit(Run.Kind(run.kind), options, by)


def restore(run: Run, by: User) -> Run:
    if not run.restorable:
        raise ClassTagError(f"Run {run.pk} cannot be restored: only the last few finished trainings are kept.")
    return queue.submit(Run.Kind.RESTORE, RestoreOptions(run.pk), by)


def sources() -> QuerySet[Source]:
    """All photos and the removed ones are each counted from an index; counting the rest would read every row."""
    counts = Photo.objects.filter(source=OuterRef("pk")).values(count=Func(Value(1), function="COUNT"))
    return Source.objects.annotate(photo_count=Subquery(counts) - Subquery(counts.filter(removed=True))).order_by("-id")


def reimport(source: Source, by: User) -> Run:
    if not (location := location_of(source)):
        raise ClassTagError(f"{source.name} was put together from several files. Import those again instead.")
    return queue.submit(Run.Kind.IMPORT, ImportOptions([location]), by)


def remove_source(source: Source, by: User) -> Run:
    if active_runs().filter(kind=Run.Kind.IMPORT).exists():
        raise ClassTagError("An import is under way. Wait for it or cancel it, then remove the source.")
    editing.remove_source(source)
    return queue.submit(Run.Kind.PUBLISH, by=by)


@transaction.atomic
def change_photo(photo: Photo, by: User, tags: Sequence[str] | None = None, removed: bool | None = None) -> None:
    before = photo.tags, photo.removed
    if tags is not None:
        editing.edit_tags(photo, tags)
    if removed not in (None, photo.removed):
        (editing.remove_photo if removed else editing.restore_photo)(photo)
    if (photo.tags, photo.removed) != before:
        queue.submit(Run.Kind.PUBLISH, by=by)
