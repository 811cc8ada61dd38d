"""`classtag classify`."""

from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any

import msgspec

from pipeline.core.categories import Method, facet_of
from pipeline.core.errors import ClassTagError
from pipeline.management.base import ClassTagCommand

if TYPE_CHECKING:
    from pipeline.core.vocabulary import Reading


class Command(ClassTagCommand):
    help = "Print each tag's category, and why."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("tags", nargs="+", metavar="TAG")
        add("--method", choices=list(map(str, Method)), help="judge by the words alone, not by the library")
        add("--json", action="store_true", help="print JSON Lines")

    def handle(self, *args: Any, tags: list[str], method: str | None, json: bool, **options: Any) -> None:
        from pipeline.core.cleaning import one_line
        from pipeline.core.records import MAX_TAG
        from pipeline.library.tag_lookup import read_tags

        tags = [one_line(tag) for tag in tags]
        if not all(0 < len(tag) <= MAX_TAG for tag in tags):
            raise ClassTagError(f"A tag has from 1 to {MAX_TAG} characters.")
        for reading in read_tags(tags, Method(method) if method else None):
            self.stdout.write(_record(reading) if json else _paragraph(reading))


def _record(reading: Reading) -> str:
    fields = {name: getattr(reading, name) for name in ("tag", "label", "category", "confidence", "source")}
    fields["reason"] = str(reading.reason)
    senses = [
        {"category": one.category, "confidence": one.confidence, "reason": str(one.reason)} for one in reading.senses
    ]
    return msgspec.json.encode(fields | {"facet": facet_of(reading.category), "senses": senses}).decode()


def _paragraph(reading: Reading) -> str:
    facet = facet_of(reading.category)
    verdict = f"{reading.category}{f' ({facet.title()})' if facet else ''}, confidence {reading.confidence:.2f}"
    lines = [f"{reading.tag}: {verdict if reading.category else 'unclassified'}", f"  Label: {reading.label}"]
    return "\n".join([*lines, f"  {reading.reason}", *(f"  {sense.reason}" for sense in reading.senses)])
