"""What a vocabulary notes of the full training behind it, so that later runs can tell what has changed since."""

from pathlib import Path
from typing import Self

import msgspec
from django.db.models import Count, Q
from msgspec import Struct

from pipeline.core.corpus import Corpus
from pipeline.library.changes import logged_changes
from pipeline.library.stores import VOCABULARIES
from pipeline.models import Photo

_FILE = "full-training.msgpack"


class FullTraining(Struct, frozen=True):
    vocabulary: str
    settings: str  # the fingerprint of all that it depends on but the photos
    photos: int
    public: int
    last_key: int  # photos that are added later have higher ones
    last_change: int

    @classmethod
    def of(cls, vocabulary: str, settings: str, corpus: Corpus, last_change: int) -> Self:
        public, last_key = int((~corpus.private).sum()), int(corpus.ids.max(initial=0))
        return cls(vocabulary, settings, len(corpus), public, last_key, last_change)

    @classmethod
    def behind(cls, vocabulary: str) -> Self | None:
        """None for a vocabulary that is lost, or that an earlier release stored."""
        try:
            return msgspec.msgpack.decode((VOCABULARIES[vocabulary] / _FILE).read_bytes(), type=cls)
        except OSError, msgspec.DecodeError:
            return None

    def save(self, vocabulary_folder: Path) -> None:
        (vocabulary_folder / _FILE).write_bytes(msgspec.msgpack.encode(self))

    def has_its_photos(self, last_change: int) -> bool:
        """None of them has gone or changed."""
        changes = logged_changes(self.last_change, last_change)
        if any(first <= self.last_key for _, _, ranges in changes for first, _ in ranges):
            return False
        return _counted(Q(id__lte=self.last_key)) == (self.photos, self.public)

    def gained(self) -> tuple[int, int]:
        """How many photos have been added since, and how many of those are public."""
        return _counted(Q(id__gt=self.last_key))


def _counted(which: Q) -> tuple[int, int]:
    counts = (
        Photo.objects.visible(admin=True)
        .filter(which)
        .aggregate(all=Count("id"), public=Count("id", filter=Q(private=False)))
    )
    return counts["all"], counts["public"]
