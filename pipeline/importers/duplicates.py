"""Recognising photos that the library has under another source: a copy, a moved file, a newer export.

An equal id alone proves nothing, as many files number their photos from 1. Another source is a duplicate of the one
being imported when most of their equal ids are plainly the same photos, and too many are for that to be chance.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from pipeline.importers.entries import Entry
from pipeline.importers.kinds import FLICKR_KINDS, SourceKind
from pipeline.library.bulk_rows import Stored
from pipeline.models import Photo, Source

_BEYOND_CHANCE = 20


class Duplicates:
    def __init__(self, kind: SourceKind) -> None:
        self._kind = kind
        self._seen = 0
        self._shared: Counter[int] = Counter()
        self._alike: Counter[int] = Counter()

    def among(self, others: Sequence[Stored], entries: Mapping[str, Entry]) -> dict[int, Source]:
        """The duplicates, by id, given the photos of other sources whose keys are those of this batch of entries."""
        self._seen += len(entries)
        if not others:
            return {}
        unsure = []
        for stored in others:
            entry = entries[stored.key]
            self._shared[stored.source_id] += 1
            if entry.fingerprint and stored.fingerprint and entry.fingerprint != stored.fingerprint:
                continue
            if entry.digest == stored.digest:
                self._alike[stored.source_id] += 1
            elif entry.fingerprint or entry.url or entry.page_url:
                unsure.append(stored.id)
        self._alike.update(p.source_id for p in Photo.objects.in_bulk(unsure).values() if _revised(p, entries[p.key]))
        sources = Source.objects.in_bulk({stored.source_id for stored in others})
        return {pk: source for pk, source in sources.items() if self._is_duplicate(source)}

    def _is_duplicate(self, source: Source) -> bool:
        if self._kind in FLICKR_KINDS and source.kind in FLICKR_KINDS:
            return True
        alike = self._alike[source.pk]
        if 2 * alike <= self._shared[source.pk]:
            return False
        return alike >= _BEYOND_CHANCE or 2 * alike >= self._seen or not source.photos.all()[2 * alike :].exists()


def _revised(photo: Photo, entry: Entry) -> bool:
    """The same picture or address, with some of its description changed."""
    marks = ((photo.fingerprint, entry.fingerprint), (photo.url, entry.url), (photo.page_url, entry.page_url))
    related = not photo.tags or not set(photo.tag_list).isdisjoint(entry.tags.split("\n"))
    return related and any(old and old == new for old, new in marks)
