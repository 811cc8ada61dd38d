"""A run while it executes: its stage, progress and log, and what it will switch the site to."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import Error, connection
from django.utils import timezone

from pipeline.core.errors import Cancelled
from pipeline.core.progress import Progress, part, silent
from pipeline.core.shards import FanOut
from pipeline.library.outages import is_lost_database
from pipeline.models import Run, SiteSettings

SAVE_EVERY = 0.5  # seconds
UNCHANGED = "Nothing that it depends on has changed, so it is skipped"


@dataclass
class Job:
    run: Run
    fan_out: FanOut
    progress: Progress = silent
    echo: Callable[[str], None] = lambda line: None
    # Stages set the folder names on this copy. The site sees none of it unless the whole run succeeds.
    site: SiteSettings = field(default_factory=SiteSettings.load)
    _saved_at: float = 0

    def stage(self, name: str, start: float, end: float, detail: str = "") -> Progress:
        """Begin a stage that fills `start` to `end` of the run."""
        self.run.stage, self.run.progress = name, start
        self.log(f"{name} {detail}".strip())
        return part(self._advance, start, end)

    def log(self, line: str) -> None:
        self.run.log += f"{timezone.localtime():%H:%M:%S} {line}\n"
        self.echo(line)
        self._save()

    def _advance(self, share: float) -> None:
        self.run.progress = max(self.run.progress, share)
        self.progress(self.run.progress)
        if time.monotonic() - self._saved_at > SAVE_EVERY:
            self._save()

    def _save(self) -> None:
        self._saved_at = time.monotonic()
        wanted = Run.objects.filter(pk=self.run.pk, status=Run.Status.RUNNING, cancel_requested=False)
        run = self.run
        try:
            saved = wanted.update(stage=run.stage, progress=run.progress, log=run.log, heartbeat_at=timezone.now())
        except Error as error:
            # Hours of work must not be lost for a progress bar.
            if connection.in_atomic_block or not is_lost_database(error):
                raise
            connection.close()
            return
        if not saved:
            raise Cancelled("The run was cancelled.")
