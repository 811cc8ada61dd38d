"""Sharing shards with the Celery workers of other machines, as one Celery group."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from celery import group
from celery.result import AsyncResult
from django.conf import settings
from kombu.exceptions import OperationalError

from pipeline.core.progress import Progress, part, silent
from pipeline.core.shards import FanOut, Job, Shard, job_name, on_every_core
from pipeline.runs.queue import worker_alive
from pipeline.tasks import do_shard

POLL = 0.1  # seconds
LEAST_PATIENCE = 20  # seconds without a result, after which the rest are taken for lost


def best_fan_out() -> FanOut:
    return across_workers if settings.REDIS_URL and worker_alive() else on_every_core


def across_workers(job: Job, shards: Sequence[Shard], progress: Progress = silent) -> list[Any]:
    """This machine does the shards that are lost with a killed worker or a restarted broker."""
    from redis import RedisError  # slow to import, and most sites have no Redis

    results: dict[int, Any] = {}
    if len(shards) > 1:
        with suppress(OperationalError, RedisError):
            sent = group(do_shard.s(job_name(job), dict(shard)) for shard in shards).apply_async()
            try:
                _collect(sent.results, results, progress)
            finally:
                if len(results) < len(shards):
                    sent.revoke()
                sent.forget()
    lost = [number for number in range(len(shards)) if number not in results]
    rest = part(progress, len(results) / max(len(shards), 1), 1)
    results.update(zip(lost, on_every_core(job, [shards[number] for number in lost], rest), strict=True))
    return [results[number] for number in range(len(shards))]


def _collect(tasks: list[AsyncResult], results: dict[int, Any], progress: Progress) -> None:
    """Until all have ended, or none has for three times as long as any took before."""
    latest, patience = time.monotonic(), float(LEAST_PATIENCE)
    while len(results) < len(tasks) and (waited := time.monotonic() - latest) < patience:
        time.sleep(POLL)
        if ended := {number: task for number, task in enumerate(tasks) if number not in results and task.ready()}:
            results.update({number: task.get(disable_sync_subtasks=False) for number, task in ended.items()})
            latest, patience = time.monotonic(), max(patience, 3 * waited)
        progress(len(results) / len(tasks))
