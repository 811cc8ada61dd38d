"""Tags that say who took a photo, not what it shows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pipeline.core.corpus import Corpus
from pipeline.core.text import squash
from pipeline.usage.shares import Usage

COVERED = 0.4  # of an owner's photos
LEAST_PHOTOS = 5


def signatures(corpus: Corpus, usage: Usage, names: Sequence[str], community: bool) -> NDArray[np.bool_]:
    """For each column of `usage`: whether it is an owner's name, or one or two owners put it on most of their photos.

    In a family's library a child may be on most photos, and its owners are in them too, so there it is never so.
    """
    if not community:
        return np.zeros(len(names), bool)
    owners = set(map(squash, corpus.owners))
    owned = np.bincount(corpus.owner + 1)[corpus.owner + 1]
    covering = usage.photos / usage.contributors.clip(1) >= np.maximum(COVERED * (usage.sample @ owned), LEAST_PHOTOS)
    return (usage.contributors <= 2) & (covering | np.array([name in owners for name in names], bool))
