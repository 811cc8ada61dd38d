"""Writing one source's entries to the library, a batch to a transaction.

A killed import therefore leaves whole photos, which the next finds unchanged; and moderators write between batches.
"""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from pipeline.core.cleaning import one_line
from pipeline.importers.duplicates import Duplicates
from pipeline.importers.entries import Entry
from pipeline.importers.kinds import SourceKind
from pipeline.importers.locations import is_remote, location_of
from pipeline.importers.report import ImportReport
from pipeline.library import bulk_rows
from pipeline.library.bulk_rows import Stored
from pipeline.library.changes import record_change
from pipeline.library.edits import Edits
from pipeline.models import Change, Photo, Source
from pipeline.pictures.originals import original_path
from pipeline.pictures.thumbnails import forget

BATCH = 5000
# The stamp of a photo last described by another source, so that its own folder reads it again.
_STALE = "stale"


class PhotoWriter:
    def __init__(self, kind: SourceKind, location: str, report: ImportReport, name: str = "") -> None:
        """A `location` on disk is in the form of `stored_path`."""
        self._kind, self._report, self._duplicates = kind, report, Duplicates(kind)
        self._location = location
        self._name = one_line(name or original_path(location).name or location)
        self._source = Source.objects.filter(location=self._location).first()

    @property
    def source_id(self) -> int | None:
        return self._source.pk if self._source else None

    @property
    def source(self) -> Source:
        """Made when first needed, so that an import that adds nothing leaves none."""
        if self._source is None:
            self._source = Source.objects.create(kind=self._kind, location=self._location, name=self._name)
        return self._source

    def put(self, batch: Sequence[Entry]) -> None:
        """Add the entries, or update the photos that have their keys, here or in a duplicate."""
        entries = {entry.key: entry for entry in batch}
        found = bulk_rows.with_keys(sorted(entries))
        known = {stored.key: stored for stored in found if stored.source_id == self.source_id}
        others = [stored for stored in found if stored.key not in known]
        duplicates = self._duplicates.among(others, entries)
        known |= {stored.key: stored for stored in others if stored.source_id in duplicates}
        self._follow_move(list(duplicates.values()))
        if new := [entry for key, entry in entries.items() if key not in known]:
            with transaction.atomic():
                newest = Photo.objects.order_by("-id").values_list("id", flat=True).first() or 0
                bulk_rows.insert(self.source.pk, new)
                record_change(Photo.objects.filter(id__gt=newest).values_list("id", flat=True), Change.Kind.IMPORT)
        changes, moved = [], 0
        for key, stored in known.items():
            entry = entries[key]
            if not self._reconcile(entry, stored, duplicates.get(stored.source_id)):
                continue
            same_record = entry.digest == stored.digest and entry.private == stored.private
            if not (same_record and entry.path == stored.path and entry.stamp in ("", stored.stamp)):
                changes.append((stored.id, stored.source_id, entry))
                moved += same_record and entry.stamp == stored.stamp
        for start in range(0, len(changes), BATCH):
            self.replace(changes[start : start + BATCH])
        self._report.added += len(new)
        self._report.moved += moved
        self._report.updated += len(changes) - moved
        self._report.unchanged += len(known) - len(changes)

    @transaction.atomic
    def replace(self, changes: Sequence[tuple[int, int, Entry]]) -> None:
        """Takes each photo's id, its source's id and its new entry, to which its edits are applied."""
        photos = Photo.objects.select_for_update().in_bulk([pk for pk, _, _ in changes])
        changes = [change for change in changes if change[0] in photos]
        for pk, source_id, entry in changes:
            photo = photos[pk]
            if entry.path == photo.path and entry.stamp in ("", photo.stamp):
                entry.width, entry.height, entry.stamp = photo.width, photo.height, photo.stamp
                entry.fingerprint = photo.fingerprint
                if entry.stamp and source_id != self.source_id:
                    entry.stamp = _STALE
            if self._kind != SourceKind.FOLDER:
                entry.hierarchy = entry.hierarchy or photo.hierarchy
            if photo.edits:
                edits = Edits.load(photo.edits)
                entry.tags, entry.removed = edits.applied_to(entry.tags), edits.removed
        bulk_rows.update(changes)
        record_change(photos, Change.Kind.IMPORT)
        forget((pk, photos[pk].stamp) for pk, _, entry in changes if entry.stamp != photos[pk].stamp)

    def _reconcile(self, entry: Entry, stored: Stored, duplicate: Source | None) -> bool:
        """Give the entry what only the photo knows, and say whether it may replace the photo.

        An entry with the photo's path and no stamp leaves the picture as it is.
        """
        if duplicate is None and self._kind != SourceKind.FLICKR_EXPORT:
            return True
        if (
            duplicate
            and duplicate.kind == SourceKind.FLICKR_EXPORT
            and self._kind in (SourceKind.FLICKR_API, SourceKind.YFCC)
        ):
            return False  # the owner's export has the tags as typed
        # A copy may be older than the wish for privacy, so only the photo's own source can lift it.
        entry.private |= bool(stored.private) and stored.source_id != self.source_id
        if stored.path and (not entry.stamp or original_path(stored.path).exists()):
            entry.path, entry.stamp = stored.path, ""
        return True

    def _follow_move(self, duplicates: Sequence[Source]) -> None:
        for duplicate in duplicates:
            if self._source is None and duplicate.kind == self._kind and _is_gone(duplicate):
                duplicate.location, duplicate.name = self._location, self._name
                duplicate.save(update_fields=["location", "name"])
                self._source = duplicate


def _is_gone(source: Source) -> bool:
    location = location_of(source)
    return location is not None and not is_remote(location) and not Path(location).exists()
