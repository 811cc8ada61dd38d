"""The source that is being imported, and the options that it remembers."""

from pathlib import Path
from typing import Any

import msgspec
from django.db.models import Q
from msgspec.structs import replace

from pipeline.core.cleaning import one_line
from pipeline.core.source_kinds import FLICKR_KINDS, SourceKind
from pipeline.importers.locations import PART, REPLACED
from pipeline.importers.options import ImportOptions
from pipeline.models import Source
from pipeline.pictures.originals import original_path, stored_location


class ImportedSource:
    """Its row is made when first needed, so that an import that adds nothing leaves none."""

    def __init__(self, kind: SourceKind, location: str, name: str = "", written: int = 0) -> None:
        """A `location` on disk is in the form of `stored_path`."""
        self.kind, self.location, self.written = kind, location, written
        self.name = one_line(name or original_path(location).name or location)
        self.row = Source.objects.filter(location=location).defer("paths", "rulings").first()
        self.is_same_file = self.row is not None and self.row.written == written

    @property
    def id(self) -> int | None:
        return self.row.pk if self.row else None

    def saved(self, *, changed: bool = False) -> Source:
        if self.row is None:
            known = {"kind": self.kind, "location": self.location, "name": self.name, "written": self.written}
            self.row = Source.objects.create(**known, paths=[], has_statements=True)
        elif changed and self.row.written < self.written:
            self._update(written=self.written)
        return self.row

    def relatives(self) -> set[int]:
        """The other sources of its family."""
        if self.kind in FLICKR_KINDS:
            family = Source.objects.filter(kind__in=FLICKR_KINDS)
        elif self.row:
            self.row.refresh_from_db(fields=["copy_of"])
            family = Source.objects.filter(copy_of=self.row.family)
        else:
            return set()
        return {pk for pk in family.values_list("pk", flat=True) if pk != self.id}

    def take_over(self, moved: Source) -> None:
        self.row = moved
        self._update(location=self.location, name=self.name)

    def set_aside(self) -> None:
        """Leave what has been imported from here to a source of its own."""
        self._update(location=f"{self.location}{REPLACED}{self.id}")
        self.row = None

    def remember(self, options: ImportOptions) -> None:
        chosen = msgspec.to_builtins(replace(options, locations=[], drop_missing=False, watched=False))
        if self.row and self.row.options != chosen:
            self._update(options=chosen)

    def _update(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self.row, name, value)
        Source.objects.filter(pk=self.id or 0).update(**fields)


def sources_in(path: Path) -> list[Source]:
    """A file may hold several."""
    location = stored_location(path)
    parts = Source.objects.filter(Q(location=location) | Q(location__startswith=location + PART))
    return list(parts.exclude(location__contains=REPLACED).defer("paths", "rulings").order_by("pk"))


def remembered(path: Path, options: ImportOptions) -> ImportOptions:
    """The options, with those that the file was last read with wherever they are silent."""
    last = msgspec.convert(next((source.options for source in sources_in(path)), {}), ImportOptions)
    return replace(
        options,
        date_order=options.date_order or last.date_order,
        tag_separator=options.tag_separator or last.tag_separator,
        columns=last.columns | options.columns,
    )
