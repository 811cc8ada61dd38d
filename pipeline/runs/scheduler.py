"""What a worker does unasked: show that it lives, start scheduled runs, and catch up on what was missed."""

import logging
import time
from contextlib import suppress
from datetime import timedelta

from django.db import close_old_connections, transaction
from django.utils import timezone
from filelock import FileLock, Timeout

from pipeline import tasks
from pipeline.core.folders import data_folder
from pipeline.models import Run, SiteSettings
from pipeline.runs import queue
from pipeline.runs.fanout import best_fan_out
from pipeline.runs.options import PicturesOptions
from pipeline.runs.schedule import pictures_are_due, training_is_due
from pipeline.runs.staleness import lessons_are_due, tail_is_due

logger = logging.getLogger(__name__)
TICK = 3  # seconds
LOST_MESSAGE = timedelta(seconds=10)
_STARTED = timezone.now()


def keep_up() -> None:
    thumbnailed = ""
    while True:
        try:
            queue.worker_pulse().touch()
            close_old_connections()
            tick()
            if (snapshot := SiteSettings.load().snapshot) != thumbnailed:
                tasks.make_thumbnails.delay()
                thumbnailed = snapshot
        except Exception as error:  # the database, the broker or the disk may come back
            logger.warning("The worker's scheduler failed and will be tried again: %s", error)
        time.sleep(TICK)


def tick() -> None:
    queue.reap()
    if training_is_due():
        with transaction.atomic():
            SiteSettings.objects.select_for_update().get()  # workers take turns, and only the first finds it due
            if training_is_due():
                queue.submit(Run.Kind.TRAIN, queue.usual_training())
    site = SiteSettings.load()
    if tail_is_due(site) or lessons_are_due(site):
        queue.submit(Run.Kind.PUBLISH)
    if pictures_are_due(site, _STARTED):
        queue.submit(Run.Kind.PICTURES, PicturesOptions(gives_way=True))
    overdue = Run.objects.filter(status=Run.Status.QUEUED, created_at__lt=timezone.now() - LOST_MESSAGE)
    if overdue.exists() and not Run.objects.filter(status=Run.Status.RUNNING).exists():
        queue.wake_worker()


def make_thumbnails() -> None:
    from pipeline.pictures.thumbnails import make_missing

    with suppress(Timeout), FileLock(data_folder() / "thumbnails.lock", timeout=0):
        make_missing(best_fan_out())
