"""Kills imports, trainings, snapshot switches and decisions at random points; see test_faults.py.

Each step runs in a forked process, which kills itself just before its nth write to a file or statement to the
database. Another process then starts on what is left, and checks it.
"""

# ruff: noqa: E402
import json
import os
import random
import signal
import sys
import traceback

import django

django.setup()

from django.db import connection

from moderation import deciding
from moderation.verdicts import Verdict
from pipeline.classify.tags import classify_texts
from pipeline.core.folders import data_folder
from pipeline.importers.options import ImportOptions
from pipeline.index.filters import Tagged
from pipeline.library import serving
from pipeline.models import Decision, Photo, Run, User
from pipeline.runs import learning, queue, report  # noqa: F401 (imported once, for every child)
from pipeline.runs.execute import run_now
from pipeline.runs.options import TrainOptions
from pipeline.wikipedia.model import TagModel

WRITES = {"os.rename", "os.mkdir", "os.remove", "os.rmdir"}
BATCH = 20
SUBJECTS = ["heron", "swan", "lake", "church", "italy", "sunset"]


def import_batch(step):
    path = data_folder().parent / f"batch-{step}.jsonl"
    photos = [
        {"id": f"{step}-{n}", "owner": str(n), "tags": [f"batch{step}", *SUBJECTS[n % 3 :]]} for n in range(BATCH)
    ]
    path.write_text("".join(json.dumps(photo) + "\n" for photo in photos))
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(path)]))


def train(step):
    run_now(Run.Kind.TRAIN, TrainOptions(min_photos=2 + step))


def switch(step):
    run_now(Run.Kind.PUBLISH)


def decide(step):
    moderator, _ = User.objects.get_or_create(username="moderator", role="moderator")
    deciding.edit(moderator, deciding.TreeEdit(Verdict.RENAME, "tag:heron", label=f"Heron {step}"))


def in_child(work, *arguments):
    """The work's result, or None if it was killed."""
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            os.write(writing, json.dumps(work(*arguments)).encode())
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        result = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return json.loads(result) if status == 0 else None


def attempt(action, step, die_at=0):
    """How many points there were at which to die."""
    points = 0

    def point():
        nonlocal points
        points += 1
        if points == die_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_statement(execute, *arguments):
        point()
        return execute(*arguments)

    def on_event(event, arguments):
        if event in WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            point()

    sys.addaudithook(on_event)
    with connection.execute_wrapper(on_statement):
        action(step)
    return points


def check(imported, decided):
    queue.reap()
    assert not Run.objects.filter(status=Run.Status.RUNNING).exists()
    served = serving.current()
    served.snapshot.verify()
    catalogue = served.tree.catalogue(admin=True)
    assert catalogue.select().count == Photo.objects.count()
    for step in imported:
        assert catalogue.select([Tagged(f"batch{step}")]).count == BATCH
        assert Photo.objects.filter(key__startswith=f"{step}-").count() == BATCH
    labels = [decision.rulings[0]["label"] for decision in Decision.objects.order_by("id")]
    assert {f"Heron {step}" for step in decided} <= set(labels)
    assert not labels or catalogue.concept("tag:heron").label == labels[-1]


def main(kills):
    classify_texts(SUBJECTS, TagModel.starter(), "best")  # loaded once, for every child
    chance = random.Random(0)
    actions = [import_batch, train, switch, decide]
    points = {action: in_child(attempt, action, 0) for action in actions}
    imported, decided, killed, step = [0], [0], 0, 0
    while killed < kills:
        step += 1
        action = actions[step % len(actions)]
        die_at = chance.randint(1, points[action])
        survived = in_child(attempt, action, step, die_at)
        points[action] = survived or points[action]
        killed += not survived
        decided += [step] * bool(survived and action is decide)
        in_child(check, imported, decided)
        if action is import_batch:
            in_child(attempt, import_batch, step)
            imported.append(step)
    in_child(attempt, train, step + 1)
    in_child(check, imported, decided)
    print(f"{killed} kills survived")


main(int(sys.argv[1]))
