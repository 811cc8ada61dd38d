"""The Celery tasks."""

from typing import Any

from celery import shared_task

from pipeline.core import processes
from pipeline.core.errors import ClassTagError
from pipeline.core.shards import find_job


@shared_task
def work_through_queue() -> None:
    _in_background("pipeline.runs.execute:run_queued")


@shared_task
def make_thumbnails() -> None:
    _in_background("pipeline.runs.scheduler:make_thumbnails")


@shared_task(ignore_result=False, throws=(ClassTagError,))
def do_shard(job: str, shard: dict[str, Any]) -> Any:
    return find_job(job)(**shard)


def _in_background(function: str) -> None:
    """A process of its own gives its memory back afterwards, and can run out of it without taking the worker along."""
    processes.start(function).join()
