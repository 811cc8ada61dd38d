import os
from datetime import timedelta

import pytest
from django.utils import timezone

from pipeline.core.categories import Method
from pipeline.library.run_lock import KILLED, turn
from pipeline.models import Decision, Run, SiteSettings
from pipeline.runs import queue, scheduler
from pipeline.runs.execute import run_queued
from pipeline.runs.options import TrainOptions

pytestmark = pytest.mark.django_db


@pytest.fixture
def worker():
    queue.worker_pulse().touch()


def test_with_no_worker_a_run_fails_at_once_and_says_so():
    run = queue.submit(Run.Kind.TRAIN, TrainOptions())
    assert (run.status, run.error) == (Run.Status.FAILED, queue.NO_WORKER)


def test_a_waiting_run_fails_when_its_worker_falls_silent(worker):
    run = queue.submit(Run.Kind.PUBLISH)
    assert run.status == Run.Status.QUEUED
    os.utime(queue.worker_pulse(), (0, 0))
    queue.reap()
    run.refresh_from_db()
    assert (run.status, run.error) == (Run.Status.FAILED, queue.NO_WORKER)


def test_pressing_twice_queues_one_run(worker):
    first = queue.submit(Run.Kind.TRAIN, TrainOptions())
    assert queue.submit(Run.Kind.TRAIN, TrainOptions()) == first
    assert queue.submit(Run.Kind.TRAIN, TrainOptions(method=Method.PAPER)) != first


def test_a_run_cancelled_while_waiting_never_starts(worker):
    run = queue.submit(Run.Kind.PUBLISH)
    queue.cancel(run)
    run_queued()
    run.refresh_from_db()
    assert (run.status, run.started_at) == (Run.Status.CANCELLED, None)


def test_a_running_run_is_failed_only_once_nothing_holds_its_turn():
    with turn():
        run = Run.objects.create(kind=Run.Kind.TRAIN, status=Run.Status.RUNNING)
        queue.reap()
        assert Run.objects.get().status == Run.Status.RUNNING
    queue.reap()
    run.refresh_from_db()
    assert (run.status, run.error) == (Run.Status.FAILED, KILLED)


def past(kind, hours, **fields):
    when = timezone.now() - timedelta(hours=hours)
    run = Run.objects.create(kind=kind, status=Run.Status.DONE, started_at=when, finished_at=when, **fields)
    Run.objects.filter(pk=run.pk).update(created_at=when)


@pytest.mark.parametrize(
    ("schedule", "import_hours_ago", "due"),
    [
        ({}, 1, False),
        ({"train_every": 24}, 1, False),
        ({"train_every": 4}, 1, True),
        ({"train_after_import": True}, 1, True),
        ({"train_after_import": True}, 9, False),
    ],
)
def test_a_due_training_is_queued_once_with_the_last_choices(worker, schedule, import_hours_ago, due):
    SiteSettings.objects.create(pk=1, snapshot="some", **schedule)
    past(Run.Kind.TRAIN, 5, options={"method": "paper", "wikipedia": ["enwiki"]})
    past(Run.Kind.IMPORT, import_hours_ago)
    scheduler.tick()
    scheduler.tick()
    queued = Run.objects.filter(status=Run.Status.QUEUED)
    assert [(run.options["method"], run.options["wikipedia"]) for run in queued] == [("paper", [])] * due


@pytest.mark.parametrize(
    ("decided", "undone", "served", "due"),
    [(6, 1, "last", True), (6, 0, "last", False), (2, 1, "last", False), (7, 6, "last", False), (6, 1, "older", False)],
)
def test_a_training_is_due_once_a_decision_that_it_learned_from_is_undone(worker, admin, decided, undone, served, due):
    SiteSettings.objects.create(pk=1, snapshot="some", vocabulary=served)
    past(Run.Kind.TRAIN, 5, vocabulary="last")
    Decision.objects.create(by=admin, verdict="hide", rulings=[{"action": "hide", "term": "tag:deer"}])
    now = timezone.now()
    Decision.objects.update(at=now - timedelta(hours=decided), undone_at=now - timedelta(hours=undone))
    scheduler.tick()
    scheduler.tick()
    assert Run.objects.filter(status=Run.Status.QUEUED).count() == due
