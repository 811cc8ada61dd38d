"""How each term or concept is used: by how many voices, and with what else."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from pipeline.progress import Progress
from pipeline.shards import FanOut
from pipeline.usage.arrays import offsets, run_starts, spaced
from pipeline.usage.counting import CROWDED, SHARD_SIZE, cooccurrences

WITNESSES = 128  # photos sampled for a column; enough to know a share within a few points
PER_VOICE = 12
FLOOR = 0.05  # smaller shares count as none


@dataclass(frozen=True)
class Usage:
    photos: NDArray[Any]
    voices: NDArray[Any]
    witnesses: csr_array  # columns × photos: a sample, weighted so that voices count equally and a row sums to 1
    shares: csr_array  # [y, x] is P(x|y) for the average voice that uses y

    def share(self, x: NDArray[Any], given: NDArray[Any]) -> NDArray[Any]:
        return self.shares[given, x] if len(x) else np.zeros(0, np.float32)

    def companions(self, least: float) -> tuple[NDArray[Any], NDArray[Any]]:
        """The pairs (x, y) of different columns with P(x|y) at least this."""
        pairs = self.shares.tocoo()
        kept = (pairs.data >= least) & (pairs.row != pairs.col)
        return pairs.col[kept], pairs.row[kept]


def measure_usage(uses: csr_array, voice: NDArray[np.int32], fan_out: FanOut, progress: Progress) -> Usage:
    """`uses` is photos × columns."""
    by_voice = np.argsort(voice, kind="stable").astype(np.int32)
    postings = uses[by_voice].T.tocsr()
    cuts = [0, *postings.indptr.searchsorted(range(SHARD_SIZE, postings.nnz, SHARD_SIZE)), postings.shape[0]]
    parts = [_witnesses(postings[start:stop], by_voice, voice) for start, stop in pairwise(cuts)]
    photos = np.diff(postings.indptr)
    del postings
    witnesses = vstack([sample for sample, _ in parts], format="csr")
    telling = witnesses.copy()
    telling.data *= (np.diff(uses.indptr) <= CROWDED)[telling.indices]
    telling.eliminate_zeros()
    shares = cooccurrences(telling, uses, np.full(len(photos), FLOOR, np.float32), fan_out, progress)
    return Usage(photos, np.concatenate([voices for _, voices in parts]), witnesses, shares)


def _witnesses(postings: csr_array, by_voice: NDArray[Any], voice: NDArray[Any]) -> tuple[csr_array, NDArray[Any]]:
    """Evenly spaced voices of each column, and evenly spaced photos of each of those."""
    rows, size = by_voice[postings.indices], postings.shape[0]
    starts = run_starts(voice[rows])
    starts[postings.indptr[:-1][np.diff(postings.indptr) > 0]] = True
    first = np.append(np.flatnonzero(starts), len(rows))  # of each voice's run of photos in each column
    first_run = first.searchsorted(postings.indptr)
    voices = np.diff(first_run)

    heard = np.minimum(voices, WITNESSES)
    runs, column = spaced(first_run[:-1], voices, heard), np.repeat(np.arange(size), heard)
    lengths = first[runs + 1] - first[runs]
    taken = np.minimum(lengths, np.minimum(WITNESSES // heard[column], PER_VOICE))
    weights = np.repeat(1 / (taken * heard[column]), taken).astype(np.float32)
    indptr = offsets(taken)[offsets(heard)].astype(np.int32)
    return csr_array((weights, rows[spaced(first[runs], lengths, taken)], indptr), shape=postings.shape), voices
