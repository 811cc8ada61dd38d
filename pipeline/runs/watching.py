"""Importing what changes in the imported folders, while a worker runs."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
import watchfiles
from django.conf import settings
from django.db import close_old_connections
from filelock import FileLock

from pipeline.core.folders import data_folder
from pipeline.importers.folders.noticing import WatchedFolder
from pipeline.importers.locations import watched_sources
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.models import Run
from pipeline.pictures.originals import original_path
from pipeline.runs import queue

logger = logging.getLogger(__name__)
STEP = 0.5  # seconds
_RETRY = 10


def keep_watching() -> None:
    """Of several workers one watches, and another takes over when it stops."""
    watcher = Watcher()
    with FileLock(data_folder() / "watch.lock", poll_interval=_RETRY):
        while True:
            try:
                close_old_connections()
                watcher.step()
            except Exception as error:  # the database or the disk may come back
                logger.warning("Watching the imported folders failed and will be tried again: %s", error)
                time.sleep(_RETRY)


class Watcher:
    def __init__(self) -> None:
        self._folders: dict[Path, WatchedFolder] = {}
        self._mounted: dict[Path, tuple[int, int]] = {}
        self._events = _events([])
        self._rescanned = 0.0
        self._runs: set[int] = set()

    def step(self) -> None:
        """Wait a moment for changes, and start an import of those that are over."""
        self._follow_sources()
        changed = next(self._events)
        if rescan := time.monotonic() - self._rescanned > 60 * settings.RESCAN_MINUTES:
            self._rescanned = time.monotonic()
        for folder in self._folders.values():
            folder.notice(changed)
            if rescan:
                folder.rescan()
        if locations := [str(path) for folder in self._folders.values() for path in folder.settled()]:
            self._runs.add(queue.submit(Run.Kind.IMPORT, ImportOptions(locations, watched=True)).pk)
        self._forget_idle_runs()

    def _follow_sources(self) -> None:
        """A disk that is mounted again is a new one to the system, which must be asked again to tell of it."""
        imported = {
            original_path(location): at for location, at in watched_sources().values_list("location", "written")
        }
        self._folders = {root: self._folders.get(root) or WatchedFolder(root, at) for root, at in imported.items()}
        mounted = {}
        for root in self._folders:
            with suppress(OSError):
                mounted[root] = root.stat().st_dev, root.stat().st_ino
        if mounted != self._mounted:
            self._mounted, self._events = mounted, _events(list(mounted))
            self._rescanned = -float("inf")

    def _forget_idle_runs(self) -> None:
        """The list of runs is for those that did something."""
        for run in Run.objects.filter(pk__in=self._runs, finished_at__isnull=False):
            self._runs.remove(run.pk)
            reports = msgspec.convert(run.report.get("sources", []), list[ImportReport])
            if run.status == Run.Status.DONE and not any(report.changed or report.skipped for report in reports):
                run.delete()


def _events(roots: list[Path]) -> Iterator[list[str]]:
    """The paths that have changed, at least every `STEP`."""
    step = round(STEP * 1000)
    try:
        if roots:
            for changes in watchfiles.watch(
                *roots,
                watch_filter=None,
                debounce=step,
                rust_timeout=step,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield [path for _, path in changes]
    except (OSError, RuntimeError) as error:  # such as the system's limit on watched folders
        logger.warning("The imported folders cannot be watched, and are only rescanned: %s", error)
    while True:
        time.sleep(STEP)
        yield []
