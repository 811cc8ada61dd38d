"""`classtag evaluate`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec

from pipeline.management.base import ClassTagCommand, progress_bar


class Command(ClassTagCommand):
    help = "Score the library against a label file of tags, relations or articles, or against moderators' decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("labels", nargs="?", type=Path, help="a label file; without one, the decisions")

    def handle(self, *args: Any, labels: Path | None, **options: Any) -> None:
        from pipeline.evaluation.labels import read_labels
        from pipeline.evaluation.library import against_decisions, against_labels
        from pipeline.library.serving import current

        with progress_bar("Scoring") as progress:
            scores = (
                against_labels(current(), read_labels(labels)) if labels else against_decisions(current(), progress)
            )
        self.stdout.write(msgspec.json.format(msgspec.json.encode(scores).decode()))
