"""Importing a file that lists photos, whatever its format."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.importers.attaching import Pictures
from pipeline.importers.entries import Entry, Found, checked
from pipeline.importers.kinds import Kind
from pipeline.importers.locations import PART
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.store import BATCH, Store
from pipeline.pictures.originals import stored_location

_BATCH_TEXT = 16 * 2**20


def import_listing(path: Path, kind: Kind, records: Iterable[tuple[int, Found]], report: ImportReport) -> None:
    """Takes the file's records with their line numbers."""
    pictures, location = Pictures(path.parent), stored_location(path)
    stores: dict[int, Store] = {}
    batches: dict[int, dict[str, Entry]] = {}
    line = count = text = 0

    def warn(cause: str) -> None:
        report.warn(path, cause, line)

    def flush() -> None:
        for part, batch in batches.items():
            if part not in stores:
                stores[part] = Store(kind, f"{location}{PART}{part}" if part else location, report)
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
        if count == BATCH or text > _BATCH_TEXT:
            flush()
            count = text = 0
    flush()
