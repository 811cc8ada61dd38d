"""Contributors: the units of independent evidence. One person's 3,000 uploads count once."""

import numpy as np
from numpy.typing import NDArray

from pipeline.core.corpus import Corpus

COMMUNITY = 25  # owners, counted by how evenly they share the photos


def contributors(corpus: Corpus) -> tuple[NDArray[np.int32], bool]:
    """Each photo's contributor, and whether the contributors are owners.

    In a community an owner is a contributor. With few owners, or none known, a day's shoot is one. Photos with no date
    either are one contributor if they have the same tags, having been tagged in one go.
    """
    owned = corpus.owner >= 0
    counts = np.bincount(corpus.owner[owned]).astype(float)
    shares = counts[counts > 0] / owned.sum()
    community = bool(np.exp(-(shares * np.log(shares)).sum()) >= COMMUNITY)
    alone = np.flatnonzero(~owned if community else np.ones(len(corpus), bool))

    day = np.where(corpus.taken > 0, corpus.taken, corpus.uploaded)[alone].astype(np.int64)
    undated = day == 0
    tag_keys = np.random.default_rng(0).integers(1 << 24, size=len(corpus.tags))
    day[undated] = corpus.uses[alone[undated]] @ tag_keys % (1 << 32)
    contributor = corpus.owner.copy()
    shoots = corpus.owner[alone].astype(np.int64) << 32 | day
    contributor[alone] = len(corpus.owners) + np.unique(shoots, return_inverse=True)[1]
    return contributor, community and bool(owned.mean() > 0.5)
