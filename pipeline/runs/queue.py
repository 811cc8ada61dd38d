"""Handing runs to the workers. The rows are the queue; a Celery message only says that there is work."""

import logging
import time
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from pipeline.core.folders import data_folder
from pipeline.library.run_lock import fail, notice_killed_run
from pipeline.models import Run, User
from pipeline.runs.options import TrainOptions

logger = logging.getLogger(__name__)
WORKER_SILENCE = 20  # seconds
NO_WORKER = gettext_noop("No worker is running. Start one with `classtag serve` or `classtag worker`, then try again.")


def submit(kind: Run.Kind, options: msgspec.Struct | None = None, by: User | None = None) -> Run:
    """Asking again for a run that is still waiting returns that run. With no worker, the run fails at once."""
    chosen = msgspec.to_builtins(options) or {}
    with transaction.atomic():
        waiting = Run.objects.filter(kind=kind, status=Run.Status.QUEUED)
        run = next((run for run in waiting if run.options == chosen), None)
        run = run or Run.objects.create(kind=kind, options=chosen, by=by)
    reap()
    run.refresh_from_db()
    if run.status == Run.Status.QUEUED:
        transaction.on_commit(wake_worker)
    return run


def usual_training() -> TrainOptions:
    """The choices of the training that was last run or restored, short of relearning Wikipedia or all the tags."""
    last = Run.objects.filter(kind__in=[Run.Kind.TRAIN, Run.Kind.RESTORE], status=Run.Status.DONE).first()
    if last and last.kind == Run.Kind.RESTORE:
        last = Run.objects.filter(pk=last.options["run"]).first()
    once: dict[str, object] = {"wikipedia": [], "translate": None, "full": False}
    return msgspec.convert((last.options if last else {}) | once, TrainOptions)


def cancel(run: Run) -> None:
    runs = Run.objects.filter(pk=run.pk)
    runs.filter(status=Run.Status.QUEUED).update(status=Run.Status.CANCELLED, finished_at=timezone.now())
    runs.filter(status=Run.Status.RUNNING).update(cancel_requested=True)


def reap() -> None:
    """Fail the runs that nothing will ever finish. Call it before showing runs."""
    notice_killed_run()
    if Run.objects.filter(status=Run.Status.QUEUED).exists() and not worker_alive():
        fail(Run.Status.QUEUED, NO_WORKER)


def wake_worker() -> None:
    from kombu.exceptions import OperationalError

    from pipeline.tasks import work_through_queue

    try:
        work_through_queue.delay()
    except OperationalError as error:
        logger.warning("The broker cannot be reached (%s); the run will start when it is back.", error)


def broker_answers() -> bool:
    """A worker that cannot reach its broker is alive, but is given no work."""
    if not settings.REDIS_URL:
        return True
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=1, retry=None) as broker:
            return bool(broker.ping())
    except RedisError:
        return False


def worker_pulse() -> Path:
    """Every worker touches this file every few seconds."""
    return data_folder() / "worker-pulse"


def worker_alive() -> bool:
    try:
        return time.time() - worker_pulse().stat().st_mtime < WORKER_SILENCE
    except FileNotFoundError:
        return False
