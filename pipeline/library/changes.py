"""Writing and reading the log of changes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from pipeline.models import Change, SiteSettings, User


def record_change(photos: Iterable[int], kind: Change.Kind, by: User | None = None, **details: Any) -> Change | None:
    """Note that these photos were added, changed or deleted. Call it last in the transaction that writes them.

    Writers take turns here by the settings' row lock, so changes commit in the order of their numbers, and a reader
    that has seen one has missed none before it. `details` are further fields of the `Change`.
    """
    ids = np.unique(np.fromiter(photos, np.int64))
    if not len(ids):
        return None
    with transaction.atomic():
        SiteSettings.objects.select_for_update().get_or_create(pk=1)
        change = Change.objects.create(kind=kind, by=by, photos=_ranges(ids), count=len(ids), **details)
        SiteSettings.objects.update(last_change=change.pk)
    return change


def changed_photos(after: int, until: int) -> NDArray[np.int64]:
    """The sorted keys of the photos that the changes between these numbers touched."""
    stored = Change.objects.filter(pk__gt=after, pk__lte=until).values_list("photos", flat=True)
    ranges = [np.arange(first, last + 1) for photos in stored for first, last in photos]
    return np.unique(np.concatenate([np.empty(0, np.int64), *ranges]))


def _ranges(ids: NDArray[np.int64]) -> list[list[int]]:
    gaps = np.diff(ids) > 1
    return np.column_stack([ids[np.append(True, gaps)], ids[np.append(gaps, True)]]).tolist()
