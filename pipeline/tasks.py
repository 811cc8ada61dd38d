"""The Celery tasks."""

from celery import shared_task

from pipeline.core import processes
from pipeline.runs import board


@shared_task
def work_through_queue() -> None:
    _in_background("pipeline.runs.execute:run_queued")


@shared_task
def make_thumbnails() -> None:
    _in_background("pipeline.runs.scheduler:make_thumbnails")


@shared_task
def take_shard(name: str, number: int) -> None:
    board.take(name, number)


def _in_background(function: str) -> None:
    """A process of its own gives its memory back afterwards, and can run out of it without taking the worker along."""
    processes.start(function).join()
