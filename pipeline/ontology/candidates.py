"""Schmitz's subsumption step (3.1), without counting every pair of tags.

X potentially subsumes Y if P(x|y) >= t and P(y|x) < t, and both have Dmin photos and Umin owners. So X may be absent
from at most (1 - t) of Y's photos, and a look at slightly more than that many rules out nearly every X. Only the few
that are left are counted in full.
"""

from array import array
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyroaring import BitMap
from scipy.sparse import csr_array

from pipeline.core.progress import Progress, silent
from pipeline.core.shards import FanOut, in_turn
from pipeline.usage.arrays import offsets, ranges, run_starts
from pipeline.usage.counting import CROWDED, cooccurrences


class Candidates(NamedTuple):
    parent: NDArray[Any]
    child: NDArray[Any]
    together: NDArray[Any]  # photos with both
    child_photos: NDArray[Any]


def find_candidates(
    uses: csr_array,
    owner: NDArray[np.int32],
    t: float,
    min_photos: int,
    min_owners: int,
    fan_out: FanOut = in_turn,
    progress: Progress = silent,
) -> Candidates:
    """A photo whose owner is unknown (-1) counts as an owner."""
    postings = _postings(uses)
    photos = np.diff(postings.indptr)
    owner = np.where(owner < 0, -1 - np.arange(len(owner), dtype=np.int32), owner)
    eligible = _widely_used(postings, owner, photos >= min_photos, min_owners)

    misses = np.floor((1 - t) * photos + 1e-6).astype(np.int64)
    looked_at = np.minimum(misses + misses // 8 + 10, photos) * eligible
    rows = postings.indices[ranges(postings.indptr[:-1], looked_at)]
    sample = csr_array((np.ones(len(rows), np.int32), rows, offsets(looked_at).astype(np.int32)), shape=postings.shape)
    left = cooccurrences(sample, uses, looked_at - misses, fan_out, progress).tocoo()
    possible = eligible[left.col] & (photos[left.col] > photos[left.row])
    parent, child = left.col[possible], left.row[possible]

    together = _count_in_full(postings, parent, child)
    holds = (together / photos[child] >= t) & (together / photos[parent] < t)
    return Candidates(parent[holds], child[holds], together[holds], photos[child[holds]])


def _postings(uses: csr_array) -> csr_array:
    """Tags × photos, without the photos that have fewer than two tags or are crowded."""
    lengths = np.diff(uses.indptr)
    ignored = np.flatnonzero((lengths < 2) | (lengths > CROWDED))
    flags = np.ones(uses.nnz, bool)
    flags[ranges(uses.indptr[ignored], lengths[ignored])] = False
    postings = csr_array((flags, uses.indices, uses.indptr), shape=uses.shape).T.tocsr()
    postings.eliminate_zeros()
    return postings


def _widely_used(postings: csr_array, owner: NDArray[Any], chosen: NDArray[np.bool_], needed: int) -> NDArray[np.bool_]:
    """A few photos, evenly spaced, settle it for most tags; only the others have all their owners counted."""
    photos, enough = np.diff(postings.indptr), np.zeros(len(chosen), bool)
    for most in (3 * needed, len(owner)):
        tags = np.flatnonzero(chosen & ~enough)
        step = np.maximum(photos[tags] // max(most, 1), 1)
        taken = photos[tags] // step
        tag = np.repeat(tags, taken)
        entries = postings.indptr[tag] + ranges(np.zeros_like(taken), taken) * np.repeat(step, taken)
        pairs = np.sort(tag << 32 | owner[postings.indices[entries]].view(np.uint32))
        enough |= np.bincount(pairs[run_starts(pairs)] >> 32, minlength=len(chosen)) >= needed
    return enough


def _count_in_full(postings: csr_array, parents: NDArray[Any], children: NDArray[Any]) -> NDArray[Any]:
    @cache
    def photos(tag: int) -> BitMap:
        rows = postings.indices[postings.indptr[tag] : postings.indptr[tag + 1]]
        return BitMap(array("I", rows.astype(np.uint32).tobytes()), optimize=False)

    pairs = zip(parents.tolist(), children.tolist(), strict=True)
    return np.array([photos(parent).intersection_cardinality(photos(child)) for parent, child in pairs], np.int64)
