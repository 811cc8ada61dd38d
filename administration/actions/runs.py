"""Starting, stopping and repeating runs, and changing the site's settings."""

import glob
from pathlib import Path
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.core.errors import ClassTagError
from pipeline.importers.options import ImportOptions
from pipeline.models import Run, SiteSettings, User
from pipeline.runs import queue
from pipeline.runs.options import PicturesOptions, RestoreOptions, TrainOptions
from pipeline.wikipedia.download import WIKI_NAME

LARGEST_THRESHOLD = 1_000_000
HOURS_IN_A_YEAR = 24 * 366
OPTIONS: dict[str, type[msgspec.Struct]] = {
    Run.Kind.TRAIN: TrainOptions,
    Run.Kind.IMPORT: ImportOptions,
    Run.Kind.RESTORE: RestoreOptions,
    Run.Kind.PICTURES: PicturesOptions,
}


def all_runs() -> QuerySet[Run]:
    queue.reap()
    return Run.objects.select_related("by")


def active_runs() -> QuerySet[Run]:
    return all_runs().filter(status__in=[Run.Status.QUEUED, Run.Status.RUNNING])


def start_training(by: User, **choices: Any) -> Run:
    """`choices` are fields of `TrainOptions`; an empty one takes its default."""
    if (t := choices.get("t")) is not None and not 0 < t <= 1:
        raise ValidationError({"t": _("It must be above 0 and at most 1.")})
    choices["wikipedia"] = [found for dump in choices.get("wikipedia", []) for found in _dumps(dump)]
    chosen = {name: value for name, value in choices.items() if value != ""}
    return queue.submit(Run.Kind.TRAIN, msgspec.convert(chosen, TrainOptions), by)


def _dumps(pattern: str) -> list[str]:
    if WIKI_NAME.fullmatch(pattern):
        return [pattern]
    folder, name = Path(pattern).parent, Path(pattern).name
    matches = sorted(str(folder / found) for found in glob.glob(name, root_dir=folder))  # noqa: PTH207
    if not folder.is_absolute() or not matches:
        message = _("“%(text)s” is neither the whole path of a file nor the name of a wiki.")
        raise ValidationError({"wikipedia": message % {"text": pattern}})
    return matches


def switch_pictures(by: User, on: bool) -> Run:
    """A run that is looking at them is stopped first if they are turned off."""
    for run in () if on else active_runs().filter(kind=Run.Kind.PICTURES):
        queue.cancel(run)
    return queue.submit(Run.Kind.PICTURES, PicturesOptions(on=on, gives_way=True), by)


def switch_translation(by: User, on: bool) -> Run:
    """It takes a training, which is otherwise like the last."""
    return queue.submit(Run.Kind.TRAIN, msgspec.structs.replace(queue.usual_training(), translate=on), by)


def cancel_run(run: Run) -> None:
    if not run.is_active and run.status != Run.Status.CANCELLED:
        raise ClassTagError(_("Run %(number)s has already ended.") % {"number": run.pk})
    queue.cancel(run)
    run.refresh_from_db()


def repeat_run(run: Run, by: User) -> Run:
    if run.is_active:
        raise ClassTagError(_("Run %(number)s has not ended yet.") % {"number": run.pk})
    options = msgspec.convert(run.options, OPTIONS[run.kind]) if run.kind in OPTIONS else None
    return queue.submit(Run.Kind(run.kind), options, by)


def restore_training(run: Run, by: User) -> Run:
    if not run.restorable:
        message = _("Run %(number)s cannot be restored: only the last few finished trainings are kept.")
        raise ClassTagError(message % {"number": run.pk})
    return queue.submit(Run.Kind.RESTORE, RestoreOptions(run.pk), by)


def change_settings(**changes: Any) -> SiteSettings:
    """Only these columns are written: a run may be switching the snapshot in the same row."""
    SiteSettings.objects.update(**changes)
    return SiteSettings.load()
