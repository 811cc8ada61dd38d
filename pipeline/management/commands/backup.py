"""`classtag backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from pipeline.core.errors import ClassTagError
from pipeline.management.base import ClassTagCommand, progress_bar


class Command(ClassTagCommand):
    help = "Write all that cannot be rebuilt to one zip: photos, edits, decisions, people, settings, what was learned."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="the file to write, or a folder to put it in")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        from pipeline.library.backup import back_up, dated_name

        if path.is_dir():
            path /= dated_name()
        if path.exists() and not path.is_file():
            raise ClassTagError(f"{path} is a pipe or a device, and a backup needs a file.")
        try:
            with progress_bar("Backing up") as progress:
                back_up(path.resolve(), progress, self.say)
        except (PermissionError, NotADirectoryError, FileExistsError) as error:
            raise ClassTagError(f"{path} cannot be written: {error.strerror}.") from error
        self.say(f"Backed up to {path} ({path.stat().st_size / 2**20:,.1f} MB).")
