"""Finding photos by how their pictures look: like a description, or like another picture."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from pipeline.index.bitmaps import Rows, bitmap_of
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array
from pipeline.knowledge.siglip import SIGLIP, TextEncoder, Vectors, unit

# The cosine at which the model gives a caption one chance in a thousand of being the picture's very own.
_FITS = 0.088
_ALIKE = 0.6  # the cosine of two pictures that have only their broad subject in common


class Matches(NamedTuple):
    rows: Rows  # private ones too
    cosines: Array  # by row of the snapshot; 0 for the others


def can_describe(snapshot: Snapshot) -> bool:
    return bool(snapshot.sightings and SIGLIP.find())


def described(snapshot: Snapshot, text: str) -> Matches:
    """Whether a picture fits does not depend on the others, so the filter combines like any other."""
    cosines = np.zeros(len(snapshot), np.float32)
    if (sightings := snapshot.sightings) and can_describe(snapshot):
        _fill(cosines, snapshot, sightings.cosines(_vector(text)), _FITS)
    return Matches(bitmap_of(cosines.nonzero()[0]), cosines)


def look_alikes(snapshot: Snapshot, photos: Rows, row: int, limit: int) -> list[int]:
    """Those of `photos` whose pictures are most like this one's; none if it has not been looked at."""
    sightings = snapshot.sightings
    if not sightings or (own := sightings.rows_of(snapshot.ids[row : row + 1]).item()) < 0:
        return []
    cosines = np.zeros(len(snapshot), np.float32)
    _fill(cosines, snapshot, sightings.cosines(unit(sightings.looks[own])), _ALIKE)
    rows = np.array(bitmap_of(cosines.nonzero()[0]) & photos, np.intp)
    rows = rows[rows != row]
    return rows[np.argsort(-cosines[rows], kind="stable")[:limit]].tolist()


def _fill(by_row: Array, snapshot: Snapshot, cosines: Array, least: float) -> None:
    assert snapshot.sightings
    chosen = np.flatnonzero(cosines >= least)
    rows = snapshot.row_of.find_all(snapshot.sightings.ids[chosen])
    by_row[rows[rows >= 0]] = cosines[chosen[rows >= 0]]


@lru_cache(maxsize=256)
def _vector(text: str) -> Vectors:
    return _encoder().encode(text)


@cache
def _encoder() -> TextEncoder:
    return TextEncoder(shared=True)
