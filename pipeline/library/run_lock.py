"""One run at a time.

The turn is a lock on a file in the data folder. The system frees it when its holder dies, so a killed run is known
at once and a slow one is never mistaken for dead.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.utils import timezone
from django.utils.translation import gettext_noop
from filelock import FileLock, Timeout

from pipeline.core.folders import data_folder
from pipeline.models import Run

KILLED = gettext_noop(
    "Its process stopped before the run ended: it was killed, or lost its machine, its disk or the database."
)


@contextmanager
def turn(*, wait: bool = True, say: Callable[[str], None] = lambda line: None) -> Iterator[None]:
    lock = FileLock(data_folder() / "run.lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        if not wait:
            raise
        say("Waiting for the run or backup that is under way")
        with FileLock(data_folder() / "run-waiting.lock"):
            held = lock.acquire()
    with held:
        fail(Run.Status.RUNNING, KILLED)
        yield


def is_awaited() -> bool:
    """Another run, or a command such as a backup, is waiting for its turn."""
    with suppress(Timeout), FileLock(data_folder() / "run-waiting.lock", timeout=0):
        return Run.objects.filter(status=Run.Status.QUEUED).exists()
    return True


def notice_killed_run() -> None:
    if Run.objects.filter(status=Run.Status.RUNNING).exists():
        with suppress(Timeout), turn(wait=False):
            pass


def fail(status: Run.Status, error: str) -> None:
    Run.objects.filter(status=status).update(status=Run.Status.FAILED, error=error, finished_at=timezone.now())
