"""What every `classtag` command shares."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from pipeline.errors import ClassTagError
from pipeline.progress import Progress


class ClassTagCommand(BaseCommand):
    """Migrates on first use, and turns expected errors into a sentence.

    Commands import the heavy parts inside `handle`, so that `--help` is instant.
    """

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            migrate()
            return super().execute(*args, **options)
        except ClassTagError as error:
            raise CommandError(error) from error
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise CommandError("The disk is full. Free some space and run the command again.") from error

    def say(self, message: str) -> None:
        """Standard output is kept for results."""
        self.stderr.write(message, style_func=str)


def migrate() -> None:
    with FileLock(settings.DATA / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
