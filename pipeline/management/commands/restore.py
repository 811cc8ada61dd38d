"""`classtag restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from pipeline.management.base import ClassTagCommand, progress_bar
from pipeline.models import Photo, Run


class Command(ClassTagCommand):
    help = "Fill an empty library, in SQLite or PostgreSQL, from a backup made in either."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="a file that `classtag backup` wrote")
        parser.add_argument("--replace", action="store_true", help="discard what the library holds now")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        from pipeline.library.restoring import restore

        with progress_bar("Restoring") as progress:
            restore(path, replace=replace, progress=progress)
        self.run(Run.Kind.PUBLISH)
        self.say(f"Restored {Photo.objects.visible(admin=True).count():,} photos.")
