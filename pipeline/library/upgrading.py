"""Bringing what release 0.1.0 stored, in a database or a backup, to statements."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db.models import Q

from pipeline.core.source_kinds import SourceKind
from pipeline.library import photo_rows, statement_rows
from pipeline.library.merging import merged
from pipeline.library.stored_files import holder_of
from pipeline.library.writing import writers_turn
from pipeline.models import Run, Source
from pipeline.pictures.originals import original_path, stored_location

_BATCH = 10_000
_PART = re.compile(r"#source-\d+$")


def upgrade() -> None:
    """Each photo keeps its number, and its row becomes its statement. The next import reads all its files again."""
    for source in Source.objects.filter(has_statements=False):
        if source.kind in (SourceKind.TABLE, SourceKind.JSON_LINES, SourceKind.YFCC):
            path = original_path(_PART.sub("", source.location))
            with suppress(OSError):
                source.written = min(path.stat().st_mtime_ns, time.time_ns())
            source.options = _last_options(path)
            source.save(update_fields=["written", "options"])
        plain = Q(path="", edits__isnull=True, private=False)
        ids = list(source.photos.exclude(plain).filter(statements=None).values_list("id", flat=True))
        for start in range(0, len(ids), _BATCH):
            _spell_out(ids[start : start + _BATCH])
        Source.objects.filter(pk=source.pk).update(has_statements=True)


def _spell_out(ids: Sequence[int]) -> None:
    with writers_turn():
        photos, sources, upgraded = photo_rows.load(ids), statement_rows.all_sources(), time.time_ns()
        statements = statement_rows.of_photos(photos, sources)
        for (statement,) in statements.values():
            statement.upgraded = upgraded
        now = {pk: merged(statements[pk], photo.edits, sources) for pk, photo in photos.items()}
        # That release kept a photo's edits as one, and writing the row makes them a list.
        photo_rows.update({pk: photo for pk, photo in now.items() if photo.edits or photo != photos[pk]}, photos)
        statement_rows.store(statements, photos)


def _last_options(path: Path) -> dict[str, Any]:
    """That release kept them only with the run, which named the file, a folder above it, or its archive."""
    holder = Source.objects.filter(location=stored_location(holder_of(path) or path)).first()
    runs = Run.objects.filter(kind=Run.Kind.IMPORT, status=Run.Status.DONE).order_by("-pk")
    for options in runs.filter(options__has_any_keys=["date_order", "tag_separator"]).values_list("options", flat=True):
        for location in map(Path, options.pop("locations")):
            if path.is_relative_to(location) or (holder and holder_of(path) and location.name == holder.name):
                return {name: value for name, value in options.items() if name != "drop_missing"}
    return {}
