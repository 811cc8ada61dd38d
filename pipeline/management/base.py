"""What every `classtag` command shares."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from msgspec import Struct

from pipeline.core.errors import ClassTagError, CorruptSnapshot
from pipeline.core.progress import Progress
from pipeline.library.outages import outage
from pipeline.library.ownership import check_database, claim_folder
from pipeline.models import Run, Source


class ClassTagCommand(BaseCommand):
    """Migrates on first use, and turns expected errors into a sentence.

    Commands import the heavy parts inside `handle`, so that `--help` is instant.
    """

    requires_system_checks: list[str] = []
    takes_over_the_folder = False  # from whatever database it had

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            migrate(any_database=self.takes_over_the_folder)
            try:
                return super().execute(*args, **options)
            except CorruptSnapshot:
                self.say("The snapshot is missing or damaged, so it is being rebuilt.")
                self.run(Run.Kind.PUBLISH)
                return super().execute(*args, **options)
        except ClassTagError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None
        except Exception as error:
            if cause := outage(error):
                raise CommandError(cause) from error
            raise

    def run(self, kind: Run.Kind, options: Struct | None = None) -> Run:
        """Execute a run in the foreground, showing its stages and progress."""
        from pipeline.runs.execute import run_now

        with progress_bar(kind.label) as progress:
            return run_now(kind, options, progress, self.say)

    def say(self, message: str) -> None:
        """Standard output is kept for results."""
        # Looked up now, as a progress bar redirects it.
        print(message, file=sys.stderr, flush=True)


def migrate(*, any_database: bool = False) -> None:
    with FileLock(settings.DATA / "migrate.lock"):
        if not any_database:
            check_database()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
        if not any_database:
            claim_folder()
        if Source.objects.filter(has_statements=False).exists():
            from pipeline.library.upgrading import upgrade

            upgrade()


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
