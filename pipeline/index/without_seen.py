"""A snapshot as it would be if nothing had been filed by sight."""

from copy import copy

import numpy as np
import pyarrow.compute as pc

from pipeline.core.terms import SEEN
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array, Lists


def seen_terms(snapshot: Snapshot) -> Array:
    """A mask."""
    return pc.starts_with(snapshot.terms.texts.as_texts(), SEEN).to_numpy(zero_copy_only=False)


def without_seen(snapshot: Snapshot) -> Snapshot:
    """A term with no keys has no rows, so the postings and the stored bitmaps can stay as they are."""
    new, kept = copy(snapshot), ~seen_terms(snapshot)
    new.terms = copy(snapshot.terms)
    new.terms.base_keys, new.terms.tail_keys = snapshot.terms.base_keys * kept, snapshot.terms.tail_keys * kept
    new.carried, new.carried_publicly = snapshot.carried * kept, snapshot.carried_publicly * kept
    filings = kept[snapshot.filed.items]
    starts = np.append(0, filings.cumsum())[snapshot.filed.starts]
    new.filed, new.scores, new.filing_grounds = (
        Lists(starts, lists.items[filings]) for lists in (snapshot.filed, snapshot.scores, snapshot.filing_grounds)
    )
    return new
