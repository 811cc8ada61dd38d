"""Bringing the library into line with a folder's pictures, reading only the files that have changed."""

import os
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

from django.db import transaction

from pipeline.core.cleaning import one_line
from pipeline.core.folders import data_folder
from pipeline.core.progress import Progress
from pipeline.importers.entries import MAX_ID, Entry
from pipeline.importers.folders.moves import Moves
from pipeline.importers.folders.reading import read_shot
from pipeline.importers.folders.shots import Shot
from pipeline.importers.kinds import SourceKind
from pipeline.importers.locations import LOOSE
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.store import PhotoWriter
from pipeline.library import bulk_rows
from pipeline.library.bulk_rows import Stored
from pipeline.library.changes import record_change
from pipeline.library.stored_files import holder_of
from pipeline.models import Change, Photo, Source
from pipeline.pictures.originals import original_path, stored_location, stored_path
from pipeline.pictures.thumbnails import forget

_BATCH = 500


class Sync:
    """A photo is known by its file, so a folder can be imported alone, with its parent or by another name."""

    def __init__(self, root: Path, report: ImportReport, name: str = "", *, whole: bool = True) -> None:
        """Without `whole` only some of its files are meant, and importing their source again must not take the rest."""
        self._root, self._report, self._data = root, report, str(data_folder())
        above = [stored_location(folder) for folder in (root, *root.parents) if holder_of(folder) == holder_of(root)]
        top = Source.objects.filter(kind=SourceKind.FOLDER, location__in=above).order_by("location").first()
        self._top = original_path(top.location) if top else root
        location = stored_location(self._top) + ("" if whole or top else LOOSE)
        self._store = PhotoWriter(SourceKind.FOLDER, location, report, name or self._top.name)
        # Dropped photos, which have no stamp, come first, so that the others win their paths.
        self._photos = sorted(bulk_rows.of_kind(SourceKind.FOLDER), key=lambda photo: bool(photo.stamp))
        self._keys = {photo.key for photo in self._photos if photo.source_id == self._store.source_id}
        self._taken: set[int] = set()
        self._new: list[Entry] = []
        self._changed: list[tuple[Stored, Entry]] = []

    def read(self, shots: Sequence[Shot], progress: Progress) -> None:
        changed = self._changed_among(shots)
        moves = Moves(photo for photo in self._photos if photo.id not in self._taken)
        replaced = []
        for done, (shot, path, stamp, known) in enumerate(changed):
            progress(done / len(changed))
            try:
                entry = read_shot(shot, self._report)
            except BadRecord as error:
                self._report.skip(shot.picture.path, error)
                self._taken.update([known.id] if known else [])
                continue
            entry.path, entry.stamp = path, stamp
            if known and known.fingerprint == entry.fingerprint and known.id not in self._taken:
                self._keep(entry, known)
            elif (origin := moves.origin(entry, self._taken)) or not known:
                self._keep(entry, origin)
            else:
                replaced.append((entry, known))
        # New pixels in a known place are the same photo, retouched, unless that photo has turned up elsewhere.
        for entry, known in replaced:
            self._keep(entry, None if known.id in self._taken else known)
        self._write()

    def _changed_among(self, shots: Sequence[Shot]) -> list[tuple[Shot, str, str, Stored | None]]:
        by_path, source_id = {photo.path: photo for photo in self._photos}, self._store.source_id
        changed = []
        for shot in shots:
            path = stored_path(shot.picture.path, self._data)
            try:
                known, stamp = by_path.get(path), shot.stamp()
            except OSError as error:
                self._report.skip(shot.picture.path, error.strerror)
                continue
            if known and known.stamp == stamp and known.source_id == source_id:
                self._taken.add(known.id)
                self._report.unchanged += 1
            else:
                changed.append((shot, path, stamp, known))
        return changed

    def _keep(self, entry: Entry, photo: Stored | None) -> None:
        stays = photo and (photo.path, photo.source_id) == (entry.path, self._store.source_id)
        entry.key = photo.key if photo and stays else self._free_key(entry.path)
        if photo:
            self._taken.add(photo.id)
            self._changed.append((photo, entry))
        else:
            self._new.append(entry)
        if len(self._new) + len(self._changed) >= _BATCH:
            self._write()

    def _free_key(self, stored: str) -> str:
        name = original_path(stored).relative_to(self._top).as_posix()
        key = one_line(name)[-(MAX_ID - 10) :]
        suffix = ""
        while key + suffix in self._keys:
            suffix = f"~{zlib.crc32(os.fsencode(name + suffix)):08x}"
        self._keys.add(key + suffix)
        return key + suffix

    @transaction.atomic
    def _write(self) -> None:
        self._store.put(self._new)
        self._store.replace([(photo.id, self._store.source.pk, entry) for photo, entry in self._changed])
        for photo, entry in self._changed:
            if photo.path == entry.path:
                self._report.updated += 1
            else:
                self._report.moved += 1
        self._new, self._changed = [], []

    def drop_absent(self, is_deleted: Callable[[Path], bool]) -> None:
        """Of the folder's photos that `read` did not meet. Their rows stay, with their edits, in case they return."""
        inside = stored_location(self._root) + os.sep
        absent = [p for p in self._photos if p.id not in self._taken and p.stamp and p.path.startswith(inside)]
        dropped = [photo for photo in absent if is_deleted(original_path(photo.path))]
        for start in range(0, len(dropped), _BATCH):
            keys = [photo.id for photo in dropped[start : start + _BATCH]]
            with transaction.atomic():
                Photo.objects.filter(id__in=keys).update(removed=True, stamp="")
                record_change(keys, Change.Kind.IMPORT)
        forget((photo.id, photo.stamp) for photo in dropped)
        self._report.dropped += len(dropped)
        self._report.missing += len(absent) - len(dropped)
