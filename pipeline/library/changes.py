"""Writing and reading the log of changes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from pipeline.models import Change, SiteSettings, User

# So many imported photos are shown at once, from the tail. Further ones wait for the next snapshot.
MOST_IMPORTED = 2000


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


def logged_changes(after: int, until: int) -> list[tuple[str, int, list[list[int]]]]:
    """The kind, the number of photos and the ranges of keys of each change between these numbers, in order."""
    return list(
        Change.objects.filter(pk__gt=after, pk__lte=until).order_by("pk").values_list("kind", "count", "photos")
    )


def keys_in(ranges: Iterable[Sequence[int]]) -> NDArray[np.int64]:
    """Sorted, and each once."""
    return np.unique(np.concatenate([np.empty(0, np.int64), *(np.arange(first, last + 1) for first, last in ranges)]))


def _ranges(ids: NDArray[np.int64]) -> list[list[int]]:
    gaps = np.diff(ids) > 1
    return np.column_stack([ids[np.append(True, gaps)], ids[np.append(gaps, True)]]).tolist()
