"""The Celery tasks."""

from classtag_site.celery import app
from pipeline import processes
from pipeline.runs import board


@app.task
def work_through_queue() -> None:
    _in_background("pipeline.runs.execute:run_queued")


@app.task
def make_thumbnails() -> None:
    _in_background("pipeline.runs.upkeep:make_thumbnails")


@app.task
def take_shard(name: str, number: int) -> None:
    board.take(name, number)


def _in_background(function: str) -> None:
    """A process of its own gives its memory back afterwards, and can run out of it without taking the worker along."""
    processes.start(function).join()
