"""`classtag train`."""

import atexit
import gc
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

import msgspec

from pipeline.core.categories import Method
from pipeline.core.errors import ClassTagError
from pipeline.management.base import ClassTagCommand
from pipeline.models import Run, SiteSettings
from pipeline.runs.options import PicturesOptions, PicturesReport, TrainOptions

PICTURES_HELP = "also file photos by what their pictures show, from now on; downloads a model of 1.5 GB once"
TRANSLATE_HELP = "also link tags in other languages to English, from now on; downloads models of 3.4 GB once"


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
        add("--full", action="store_true", help="learn every tag again, even if only a few photos have been added")
        add("--translate", action=BooleanOptionalAction, help=TRANSLATE_HELP)
        add("--pictures", action=BooleanOptionalAction, help=PICTURES_HELP)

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
        if options["pictures"] is not None or SiteSettings.load().pictures:
            self.look_at_pictures(options["pictures"])
        atexit.register(gc.freeze)  # or Python would search a training's millions of objects for cycles as it ends

    def look_at_pictures(self, on: bool | None) -> None:
        run = self.run(Run.Kind.PICTURES, PicturesOptions(on=on))
        report = msgspec.convert(run.report, PicturesReport)
        if on is False:
            self.say("Photos are no longer filed by their pictures.")
        elif report.embedded or report.skipped:
            self.say(f"Looked at {report.embedded:,} pictures and skipped {report.skipped:,} in {run.seconds:.0f} s.")
