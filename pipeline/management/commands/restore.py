"""`classtag restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from pipeline.core.errors import ClassTagError
from pipeline.library.ownership import claim_folder, is_kept_in_postgresql
from pipeline.management.base import ClassTagCommand, progress_bar
from pipeline.models import Photo, Run


class Command(ClassTagCommand):
    help = "Fill an empty library, in SQLite or PostgreSQL, from a backup made in either."
    takes_over_the_folder = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="a file that `classtag backup` wrote")
        parser.add_argument("--replace", action="store_true", help="discard what the library holds now")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        from pipeline.library.restoring import restore

        if is_kept_in_postgresql() and connection.vendor != "postgresql" and not replace:
            raise ClassTagError(
                "This library is in PostgreSQL. Set DATABASE_URL, or leave it for SQLite with --replace."
            )
        with progress_bar("Restoring") as progress:
            restore(path, replace=replace, progress=progress)
        claim_folder()
        self.run(Run.Kind.PUBLISH)
        self.say(f"Restored {Photo.objects.visible(admin=True).count():,} photos.")
