"""`classtag export`."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic
from pipeline.management.base import ClassTagCommand

# The first of each is its default.
FORMATS = {
    **dict.fromkeys(("photos", "tags", "relations", "articles"), ("jsonl", "csv")),
    "vocabulary": ("skos", "lightroom"),
    "sidecars": ("xmp",),
}


class Command(ClassTagCommand):
    help = "Write the photos, or what has been learned of them, to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("what", choices=FORMATS)
        add(
            "--format",
            choices=dict.fromkeys(chain(*FORMATS.values())),
            help="jsonl or csv; a vocabulary: skos or lightroom",
        )
        add("--output", type=Path, metavar="PATH", help="a file to write instead; for sidecars, a folder")
        add("--tag", action="append", default=[], help="only the photos under this tag; if repeated, under all")
        add("--replace", action="store_true", help="add to sidecars that another program wrote, keeping a copy of each")
        add("--public", action="store_true", help="only what visitors may see: no private photo, and no file's path")

    def handle(self, *args: Any, what: str, output: Path | None, tag: list[str], public: bool, **options: Any) -> None:
        from pipeline.exporters.run import export, export_sidecars

        chosen = options["format"] or FORMATS[what][0]
        if chosen not in FORMATS[what]:
            raise ClassTagError(f"`export {what}` writes {' or '.join(FORMATS[what])}, not {chosen}.")
        if tag and what not in ("photos", "sidecars"):
            raise ClassTagError("--tag selects photos, so it goes with `export photos` and `export sidecars`.")
        output = output and output.resolve()
        try:
            if what != "sidecars":
                _write(export(what, chosen, tag, admin=not public, folder=output and output.parent), output)
            elif output:
                written = export_sidecars(output, tag, admin=not public, replace=options["replace"])
                for path, cause in islice(written.spared, 100):
                    self.say(f"Skipped {path}: {cause}")
                copies = f"; {written.copies:,} replaced files were kept as copies" if written.copies else ""
                self.say(f"{output}: {written.count:,} sidecars written, {len(written.spared):,} skipped{copies}")
            else:
                raise ClassTagError("Name the folder for the sidecars with --output.")
        except (PermissionError, IsADirectoryError, NotADirectoryError, FileExistsError) as error:
            raise ClassTagError(f"{output} cannot be written: {error.strerror}.") from error


def _write(pieces: Iterable[bytes], output: Path | None) -> None:
    if output and output.exists() and not output.is_file():  # a pipe or a device must not be replaced
        with output.open("wb") as file:
            file.writelines(pieces)
    elif output:
        with atomic(output) as path, path.open("wb") as file:
            file.writelines(pieces)
    else:
        try:
            sys.stdout.buffer.writelines(pieces)
            sys.stdout.flush()
        except BrokenPipeError:  # as after `| head`; Python would flush again at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
