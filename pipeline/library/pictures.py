"""The library's local pictures, as the pictures model needs them."""

from hashlib import blake2b
from typing import NamedTuple

from django.db.models import QuerySet

from pipeline.models import Photo


class LocalPicture(NamedTuple):
    key: int  # it changes with the picture, and not with its tags or its place on the disk
    photo: int
    path: str
    stamp: str


def with_local_pictures() -> QuerySet[Photo]:
    return Photo.objects.visible(admin=True).exclude(path="")


def local_pictures() -> list[LocalPicture]:
    """The newest imports first."""
    rows = with_local_pictures().order_by("-pk").values_list("pk", "path", "stamp", "fingerprint", "width", "height")
    return [
        LocalPicture(_key(pk, fingerprint or stamp, *size), pk, path, stamp)
        for pk, path, stamp, fingerprint, *size in rows.iterator()
    ]


def _key(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=7).digest())
