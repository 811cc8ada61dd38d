"""`classtag import`."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import msgspec
from django.core.management import CommandError

from pipeline.importers.locations import absolute
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.importers.tables.names import TABLE_FIELDS, meanings
from pipeline.management.base import ClassTagCommand
from pipeline.models import Run


def _character(text: str) -> str:
    if len(text) > 1:
        raise ArgumentTypeError("give one character")
    return text


def _column(text: str) -> tuple[str, str]:
    field, equals, name = text.partition("=")
    (meaning,) = meanings([field])
    if not equals or not (field in TABLE_FIELDS or meaning):
        raise ArgumentTypeError(f"give FIELD=NAME, where FIELD is one of {', '.join(TABLE_FIELDS)}")
    return meaning.field if meaning and field not in TABLE_FIELDS else field, name.strip()


class Command(ClassTagCommand):
    help = "Add or update photos. The kind of source is told from the path."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths",
            nargs="+",
            metavar="PATH",
            help="a folder, zip, JSON Lines file, table or vocabulary; or flickr:user:NAME, flickr:group:NAME, "
            "flickr:search:WORDS",
        )
        parser.add_argument(
            "--date-order",
            choices=["dmy", "mdy"],
            help="whether 01/02/2024 in a table has the day or the month first",
        )
        parser.add_argument(
            "--tag-separator",
            type=_character,
            default="",
            metavar="CHARACTER",
            help="what parts the tags in a table's cell",
        )
        parser.add_argument(
            "--column",
            type=_column,
            action="append",
            default=[],
            metavar="FIELD=NAME",
            help="read this field from the table's column of this name, or with no name from none; may be repeated",
        )
        parser.add_argument(
            "--drop-missing", action="store_true", help="also drop the photos whose whole folder is gone or empty"
        )

    def handle(self, *args: Any, paths: list[str], **options: Any) -> None:
        chosen = {name: options[name] for name in ("date_order", "tag_separator", "drop_missing")}
        given = options["column"]
        chosen["columns"] = {field: "\n".join(name for one, name in given if one == field) for field, _ in given}
        run = self.run(Run.Kind.IMPORT, ImportOptions(list(map(absolute, paths)), **chosen))
        failures = list(run.report["refused"])
        for report in msgspec.convert(run.report["sources"], list[ImportReport]):
            for table in report.tables:
                self.say(str(table))
            for problem in report.problems:
                self.say(f"{'Skipped' if problem.skipped else 'Warning:'} {problem}")
            if unlisted := report.skipped + report.warnings - len(report.problems):
                self.say(f"… and {unlisted:,} more")
            self.say(f"{report.location}: {report.summary}")
            if report.left_out:
                self.say(report.left_out_summary)
            if report.skipped and not (report.changed or report.unchanged or report.terms):
                failures.append(f"Nothing in {report.location} could be imported.")
        if failures:
            raise CommandError("\n".join(failures))
