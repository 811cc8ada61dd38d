"""Sharing shards with the Celery workers of other machines."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.conf import settings

from pipeline.core.progress import Progress, silent
from pipeline.core.shards import FanOut, Job, Shard, on_every_core
from pipeline.library.stores import SHARDS
from pipeline.runs import board


def best_fan_out() -> FanOut:
    return across_workers if settings.REDIS_URL else on_every_core


def across_workers(job: Job, shards: Sequence[Shard], progress: Progress = silent) -> list[Any]:
    """The workers start from the last shard and this machine from the first."""
    from kombu.exceptions import OperationalError

    from pipeline.tasks import take_shard

    name = board.post(job, shards)
    numbers = range(len(shards))
    try:
        with suppress(OperationalError):
            for number in reversed(numbers[1:]):
                take_shard.delay(name, number)
        on_every_core(board.take, [{"board": name, "number": number} for number in numbers], progress)
        return [board.result(name, number) for number in numbers]
    finally:
        shutil.rmtree(SHARDS[name], ignore_errors=True)
