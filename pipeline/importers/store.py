"""Writing one source's entries to the library, a batch to a transaction.

A killed import therefore leaves whole photos, which the next finds unchanged; and moderators write between batches.
"""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from pipeline.importers import rows
from pipeline.importers.edits import Edits
from pipeline.importers.entries import Entry
from pipeline.importers.kinds import Kind
from pipeline.importers.locations import is_remote, location_of
from pipeline.importers.report import ImportReport
from pipeline.importers.rows import Stored
from pipeline.importers.text import one_line
from pipeline.importers.twins import Twins
from pipeline.models import Photo, Source
from pipeline.pictures.originals import original_path
from pipeline.pictures.thumbnails import forget

BATCH = 5000
# The stamp of a photo last described by another source, so that its own folder reads it again.
_STALE = "stale"


class Store:
    def __init__(self, kind: Kind, location: str, report: ImportReport, name: str = "") -> None:
        """A `location` on disk is in the form of `stored_path`."""
        self._kind, self._report, self._twins = kind, report, Twins(kind)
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
        """Add the entries, or update the photos that have their keys, here or in a twin."""
        entries = {entry.key: entry for entry in batch}
        found = rows.with_keys(sorted(entries))
        known = {stored.key: stored for stored in found if stored.source_id == self.source_id}
        others = [stored for stored in found if stored.key not in known]
        twins = self._twins.among(others, entries)
        known |= {stored.key: stored for stored in others if stored.source_id in twins}
        self._follow_move(list(twins.values()))
        if new := [entry for key, entry in entries.items() if key not in known]:
            with transaction.atomic():
                rows.insert(self.source.pk, new)
        changes, moved = [], 0
        for key, stored in known.items():
            entry = entries[key]
            if not self._reconcile(entry, stored, twins.get(stored.source_id)):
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
            if self._kind != Kind.FOLDER:
                entry.hierarchy = entry.hierarchy or photo.hierarchy
            if photo.edits:
                edits = Edits.load(photo.edits)
                entry.tags, entry.removed = edits.applied_to(entry.tags), edits.removed
        rows.update(changes)
        forget((pk, photos[pk].stamp) for pk, _, entry in changes if entry.stamp != photos[pk].stamp)

    def _reconcile(self, entry: Entry, stored: Stored, twin: Source | None) -> bool:
        """Give the entry what only the photo knows, and say whether it may replace the photo.

        An entry with the photo's path and no stamp leaves the picture as it is.
        """
        if twin is None and self._kind != Kind.FLICKR_EXPORT:
            return True
        if twin and twin.kind == Kind.FLICKR_EXPORT and self._kind in (Kind.FLICKR_API, Kind.YFCC):
            return False  # the owner's export has the tags as typed
        # A copy may be older than the wish for privacy, so only the photo's own source can lift it.
        entry.private |= bool(stored.private) and stored.source_id != self.source_id
        if stored.path and (not entry.stamp or original_path(stored.path).exists()):
            entry.path, entry.stamp = stored.path, ""
        return True

    def _follow_move(self, twins: Sequence[Source]) -> None:
        for twin in twins:
            if self._source is None and twin.kind == self._kind and _is_gone(twin):
                twin.location, twin.name = self._location, self._name
                twin.save(update_fields=["location", "name"])
                self._source = twin


def _is_gone(source: Source) -> bool:
    location = location_of(source)
    return location is not None and not is_remote(location) and not Path(location).exists()
