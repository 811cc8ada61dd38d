"""Executing a run and recording how it ended. The site changes only in the transaction that marks it done."""

import gc
import logging
import traceback
from collections.abc import Callable
from contextlib import suppress

import msgspec
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.progress import Progress, silent
from pipeline.core.reasons import Reason, because, cause_of
from pipeline.core.shards import SHARDS
from pipeline.library.outages import is_lost_database, outage, wait_for_database
from pipeline.library.run_lock import turn
from pipeline.library.stores import SNAPSHOTS, TAG_MODELS, VOCABULARIES
from pipeline.models import Run, SiteSettings
from pipeline.runs import stages
from pipeline.runs.fanout import best_fan_out
from pipeline.runs.full_training import FullTraining
from pipeline.runs.job import Job

logger = logging.getLogger(__name__)
RESTORABLE_TRAININGS = 10
OBJECTS_BETWEEN_COLLECTIONS = 500_000  # a run makes millions, with hardly a cycle among them
ATTEMPTS = 3
LONGEST_OUTAGE = 120  # seconds


def run_now(
    kind: Run.Kind,
    options: msgspec.Struct | None = None,
    progress: Progress = silent,
    echo: Callable[[str], None] = lambda line: None,
) -> Run:
    """Execute a run in this process, after any that is under way. A run that fails raises its error."""
    with turn(say=echo):
        chosen = msgspec.to_builtins(options) or {}
        run = Run.objects.create(kind=kind, options=chosen, status=Run.Status.RUNNING, started_at=timezone.now())
        _execute(Job(run, best_fan_out(), progress, echo))
    run.refresh_from_db()
    return run


def run_queued() -> None:
    """Execute the waiting runs, oldest first."""
    waiting = Run.objects.filter(status=Run.Status.QUEUED)
    while waiting.exists():
        with turn():
            run = waiting.order_by("id").first()
            if run and waiting.filter(pk=run.pk).update(status=Run.Status.RUNNING, started_at=timezone.now()):
                with suppress(ClassTagError):  # the run's row has it
                    _execute(Job(run, best_fan_out()))


def _execute(job: Job) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    served_before = job.site.snapshot
    try:
        _outlasting_outages(job)
    except Cancelled, KeyboardInterrupt:
        _finish(job.run, Run.Status.CANCELLED)
        raise
    except Exception as error:
        cause = _explain(job.run, error)
        job.run.error, job.run.report["error"] = str(cause), msgspec.to_builtins(cause)
        with suppress(DatabaseError):  # on a full disk; the next turn marks the run failed
            _finish(job.run, Run.Status.FAILED)
        raise ClassTagError(job.run.error) from error
    finally:
        with suppress(DatabaseError):
            _sweep(served_before)


def _outlasting_outages(job: Job) -> None:
    """Stages can be done twice, and skip what they have finished."""
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            stages.BY_KIND[Run.Kind(job.run.kind)](job)
            _switch(job)
            break
        except Exception as error:
            if not (attempts_left and is_lost_database(error) and wait_for_database(LONGEST_OUTAGE)):
                raise
            job.site = SiteSettings.load()
            job.log(gettext("The database was away, so the run starts again."))


@transaction.atomic
def _switch(job: Job) -> None:
    job.run.progress = 1
    if not _finish(job.run, Run.Status.DONE):
        raise Cancelled("The run was cancelled.")
    job.site.save(update_fields=["snapshot", "snapshot_change", "vocabulary", "tag_model"])


def _finish(run: Run, status: Run.Status) -> bool:
    running = Run.objects.filter(pk=run.pk, status=Run.Status.RUNNING)
    if status == Run.Status.DONE:
        running = running.filter(cancel_requested=False)
    vocabulary = run.vocabulary if status == Run.Status.DONE else ""
    outcome = {name: getattr(run, name) for name in ("progress", "log", "error", "report")}
    return bool(running.update(status=status, finished_at=timezone.now(), vocabulary=vocabulary, **outcome))


def _explain(run: Run, error: Exception) -> Reason:
    if isinstance(error, ClassTagError):
        return cause_of(error)
    if cause := outage(error):
        return Reason(cause)
    logger.exception("%s failed", run)
    run.log += traceback.format_exc()
    return because("It met an unexpected error in the stage “{stage}”: {error}", stage=run.stage, error=repr(error))


def _sweep(served_before: str) -> None:
    """Delete the files that nothing refers to. Requests may still be reading the snapshot that was just replaced."""
    site = SiteSettings.load()
    trainings = Run.objects.exclude(vocabulary="")
    kept = {site.vocabulary, *trainings.values_list("vocabulary", flat=True)[:RESTORABLE_TRAININGS]}
    SNAPSHOTS.keep_only([site.snapshot, served_before])
    full = FullTraining.behind(site.vocabulary)  # the next training may build on it
    VOCABULARIES.keep_only([*kept, full.vocabulary] if full else kept)
    TAG_MODELS.keep_only([site.tag_model])
    SHARDS.keep_only([])
    trainings.exclude(vocabulary__in=kept).update(vocabulary="")
