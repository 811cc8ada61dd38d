"""How each term or concept is used: by how many contributors, and with what else."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from pipeline.core.progress import Progress
from pipeline.core.shards import FanOut
from pipeline.usage.arrays import offsets, run_starts, spaced
from pipeline.usage.counting import CROWDED, SHARD_SIZE, cooccurrences

SIGNALS = 128  # photos sampled for a column; enough to know a share within a few points
PER_CONTRIBUTOR = 12
FLOOR = 0.05  # smaller shares count as none


@dataclass(frozen=True)
class Usage:
    photos: NDArray[Any]
    contributors: NDArray[Any]
    sample: csr_array  # columns × photos: a sample, weighted so that contributors count equally and a row sums to 1
    shares: csr_array  # [y, x] is P(x|y) for the average contributor that uses y

    def share(self, x: NDArray[Any], given: NDArray[Any]) -> NDArray[Any]:
        return self.shares[given, x] if len(x) else np.zeros(0, np.float32)

    def likeness(self, a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
        """The cosine of two columns' companions, in which rare companions count for more."""
        rarity = np.log(self.contributors.max(initial=1) * 2 / self.contributors.clip(1)) * (self.contributors > 1)
        norms = np.sqrt(self.shares.power(2) @ rarity**2).clip(1e-6)
        return (self.shares[a] * self.shares[b]) @ rarity**2 / (norms[a] * norms[b])

    def companions(self, least: float) -> tuple[NDArray[Any], NDArray[Any]]:
        """The pairs (x, y) of different columns with P(x|y) at least this."""
        pairs = self.shares.tocoo()
        kept = (pairs.data >= least) & (pairs.row != pairs.col)
        return pairs.col[kept], pairs.row[kept]


def measure_usage(uses: csr_array, contributor: NDArray[np.int32], fan_out: FanOut, progress: Progress) -> Usage:
    """`uses` is photos × columns."""
    sample, contributors = sample_photos(uses, contributor)
    telling = sample.copy()
    telling.data *= (np.diff(uses.indptr) <= CROWDED)[telling.indices]
    telling.eliminate_zeros()
    shares = cooccurrences(telling, uses, np.full(uses.shape[1], FLOOR, np.float32), fan_out, progress)
    return Usage(np.bincount(uses.indices, minlength=uses.shape[1]), contributors, sample, shares)


def sample_photos(uses: csr_array, contributor: NDArray[np.int32]) -> tuple[csr_array, NDArray[Any]]:
    """`Usage.sample` and `Usage.contributors`."""
    by_contributor = np.argsort(contributor, kind="stable").astype(np.int32)
    postings = uses[by_contributor].T.tocsr()
    cuts = [0, *postings.indptr.searchsorted(range(SHARD_SIZE, postings.nnz, SHARD_SIZE)), postings.shape[0]]
    parts = [_sample(postings[start:stop], by_contributor, contributor) for start, stop in pairwise(cuts)]
    del postings
    return vstack([part for part, _ in parts], format="csr"), np.concatenate([counts for _, counts in parts])


def _sample(
    postings: csr_array, by_contributor: NDArray[Any], contributor: NDArray[Any]
) -> tuple[csr_array, NDArray[Any]]:
    """Evenly spaced contributors of each column, and evenly spaced photos of each of those."""
    rows, size = by_contributor[postings.indices], postings.shape[0]
    starts = run_starts(contributor[rows])
    starts[postings.indptr[:-1][np.diff(postings.indptr) > 0]] = True
    first = np.append(np.flatnonzero(starts), len(rows))  # of each contributor's run of photos in each column
    first_run = first.searchsorted(postings.indptr)
    contributors = np.diff(first_run)

    heard = np.minimum(contributors, SIGNALS)
    runs, column = spaced(first_run[:-1], contributors, heard), np.repeat(np.arange(size), heard)
    lengths = first[runs + 1] - first[runs]
    taken = np.minimum(lengths, np.minimum(SIGNALS // heard[column], PER_CONTRIBUTOR))
    weights = np.repeat(1 / (taken * heard[column]), taken).astype(np.float32)
    indptr = offsets(taken)[offsets(heard)].astype(np.int32)
    return csr_array((weights, rows[spaced(first[runs], lengths, taken)], indptr), shape=postings.shape), contributors
