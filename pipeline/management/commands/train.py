"""`classtag train`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec

from pipeline.core.categories import Method
from pipeline.core.errors import ClassTagError
from pipeline.management.base import ClassTagCommand
from pipeline.models import Run
from pipeline.runs.options import TrainOptions


class Command(ClassTagCommand):
    help = "Classify the library's tags and grow its trees, in the foreground."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--method", choices=[str(m) for m in Method], default="best", help="`paper` is the two papers exactly")
        add("--wikipedia", nargs="+", default=[], metavar="DUMP", help="first learn from these dumps, or a wiki's name")
        add("--setting", choices=["recall", "precision"], default="recall", help="what the article classifier favours")
        add("--threshold", type=float, help="Schmitz's t: the share of a child's photos that carry its parent")
        add("--min-photos", type=int, help="Schmitz's Dmin: the photos that a tag needs")
        add("--min-owners", type=int, help="Schmitz's Umin: the owners that a tag needs")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = {name: options.get(name) for name in TrainOptions.__struct_fields__}
        chosen["t"] = options["threshold"]
        chosen["wikipedia"] = [str(Path(d).resolve()) if Path(d).exists() else d for d in options["wikipedia"]]
        try:
            training = msgspec.convert(chosen, TrainOptions)
        except msgspec.ValidationError as error:
            raise ClassTagError(
                "--threshold is above 0 and at most 1; --min-photos and --min-owners are 1 or more."
            ) from error
        self.say(f"Trained in {self.run(Run.Kind.TRAIN, training).seconds:.1f} s.")
