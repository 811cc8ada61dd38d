"""Importing a file that lists photos, whatever its format."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.core.records import PhotoRecord
from pipeline.importers.attaching import Pictures
from pipeline.importers.entries import Entry, Found, checked
from pipeline.importers.kinds import SourceKind
from pipeline.importers.locations import PART
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.store import BATCH, PhotoWriter
from pipeline.pictures.originals import stored_location

# Ids in no order change a page of the index each, and a commit writes every changed page; so batches grow.
_LARGEST_BATCH = 40_000
_BATCH_TEXT = 16 * 2**20


def import_listing(
    path: Path, kind: SourceKind, records: Iterable[tuple[int, Found | PhotoRecord]], report: ImportReport
) -> None:
    """Takes the file's records with their line numbers."""
    pictures, location = Pictures(path.parent), stored_location(path)
    stores: dict[int, PhotoWriter] = {}
    batches: dict[int, dict[str, Entry]] = {}
    line, count, text, size = 0, 0, 0, BATCH

    def warn(cause: str) -> None:
        report.warn(path, cause, line)

    def flush() -> None:
        for part, batch in batches.items():
            if part not in stores:
                stores[part] = PhotoWriter(kind, f"{location}{PART}{part}" if part else location, report)
            stores[part].put(list(batch.values()))
        batches.clear()

    for line, found in records:
        try:
            entry = checked(found, warn)
        except BadRecord as error:
            report.skip(path, error, line)
        else:
            if found.path:
                pictures.attach(entry, found.path, warn)
            batch = batches.setdefault(found.classtag_source, {})
            if entry.key in batch:
                warn(f"the id {entry.key!r} is repeated, and this record replaces the earlier one")
            batch[entry.key] = entry
            count, text = count + 1, text + len(entry.tags) + len(entry.title) + len(entry.description)
        if count == size or text > _BATCH_TEXT:
            flush()
            count, text, size = 0, 0, min(2 * size, _LARGEST_BATCH)
    flush()
