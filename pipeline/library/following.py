"""Keeping one process's snapshot level with the log of changes."""

import threading
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from django.db import connection

from pipeline.core.corpus import Corpus
from pipeline.core.errors import CorruptSnapshot
from pipeline.core.folders import data_folder
from pipeline.core.records import PhotoRecord
from pipeline.core.terms import tag_term
from pipeline.core.vocabulary import Vocabulary
from pipeline.index.bitmaps import rows_of
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array
from pipeline.index.tail import with_photos, without_photos
from pipeline.library.changes import MOST_IMPORTED, keys_in, logged_changes
from pipeline.library.loading import load_photos
from pipeline.library.stores import stored_vocabulary
from pipeline.models import Change, Photo, SiteSettings

if TYPE_CHECKING:
    from pipeline.library.filing import LibraryFiler

_filing = threading.Lock()


class Follower:
    """A change only names photos, which are then read as they are now. So reading one twice does no harm."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.snapshot = Snapshot(folder / "index")
        self._last_change = 0
        self._imported = 0  # photos, since the snapshot

    def catch_up(self, site: SiteSettings) -> Snapshot:
        applied = max(self._last_change, site.snapshot_change)
        if site.last_change <= applied:
            return self.snapshot
        imported, now, later = self._imported, [], []
        for kind, count, ranges in logged_changes(applied, site.last_change):
            imported += count if kind == Change.Kind.IMPORT else 0
            if kind == Change.Kind.IMPORT and imported > MOST_IMPORTED:
                later += ranges
            else:
                now += ranges
        snapshot = self._with_changed(keys_in(now), site)
        if later:
            snapshot = without_photos(snapshot, _withdrawn(snapshot, keys_in(later)))
        self.snapshot, self._last_change, self._imported = snapshot, site.last_change, imported
        return snapshot

    def _with_changed(self, keys: Array, site: SiteSettings) -> Snapshot:
        corpus, details = load_photos(keys.tolist())
        snapshot = without_photos(self.snapshot, keys)
        if not len(corpus):
            return snapshot
        with _filing:
            filer = _filer(data_folder(), site.vocabulary, site.tag_model)
            filings = filer.file(corpus, snapshot.sightings, partial(_positions_tagged, snapshot))
        return with_photos(snapshot, corpus, filings, details)


def prepare_for_edits(site: SiteSettings) -> None:
    """Load what filing needs, in the background. It takes seconds and much memory, so it waits for an admin."""
    _start_preparing(data_folder(), site.vocabulary, site.tag_model)


@lru_cache(maxsize=1)
def _start_preparing(data: Path, vocabulary: str, tag_model: str) -> None:
    def file_an_example() -> None:
        example = PhotoRecord(tags=["an unmet sparrow"], taken="2015", lat=48.9, lon=2.3)
        with _filing, suppress(CorruptSnapshot):  # the first edit will meet it again
            _filer(data, vocabulary, tag_model).file(Corpus.from_records([example]))
        connection.close()

    threading.Thread(target=file_an_example, daemon=True).start()


@lru_cache(maxsize=1)
def _filer(data: Path, vocabulary: str, tag_model: str) -> LibraryFiler:
    """Loading takes a second, so it is kept from one snapshot to the next, until a training."""
    from pipeline.library.filing import LibraryFiler

    if (learned := stored_vocabulary(vocabulary) if vocabulary else Vocabulary()) is None:
        raise CorruptSnapshot("The last training's files are damaged; run `classtag train`.")
    return LibraryFiler(learned, SiteSettings(vocabulary=vocabulary, tag_model=tag_model))


def _positions_tagged(snapshot: Snapshot, tag: str) -> Array:
    """The latitudes and the longitudes of the public photos that carry it, in any sense."""
    terms, number = snapshot.terms, snapshot.terms.find(tag_term(tag))
    senses = np.empty(0, np.intp) if number is None else np.flatnonzero(snapshot.tag_term == number)
    rows = rows_of((terms.base_rows(senses) | terms.tail_rows(senses)) & snapshot.public)
    return np.array([snapshot.lat[rows], snapshot.lon[rows]])


def _withdrawn(snapshot: Snapshot, keys: Array) -> Array:
    """Of a large import's photos, those that cannot wait for its snapshot: they have gone, or have turned private."""
    rows = snapshot.row_of.find_all(keys)
    keys, rows = keys[rows >= 0], rows[rows >= 0]
    if not len(keys):
        return keys
    photos = Photo.objects.visible(admin=True).filter(id__range=(keys.min(), keys.max()))
    kept, private = (
        np.fromiter(some.values_list("id", flat=True), np.int64) for some in (photos, photos.filter(private=True))
    )
    return keys[~np.isin(keys, kept) | (np.isin(keys, private) & np.isin(rows, rows_of(snapshot.public)))]
