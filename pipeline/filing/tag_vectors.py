"""A vector for each tag, from the library's own co-occurrences: tags that keep the same company point the same way."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array

from pipeline.core.corpus import Corpus
from pipeline.core.scoring import DIMENSIONS
from pipeline.usage.contributors import contributors
from pipeline.usage.counting import CROWDED
from pipeline.usage.shares import sample_photos

LEAST_CONTRIBUTORS = 3
MOST_TAGS = 20_000
MOST_COMPANIONS = 1200  # the commonest tags, by which all are described
SMOOTHING = 0.75  # the power of a companion's frequency; below 1, rare ones count for less


class TagVectors(NamedTuple):
    columns: NDArray[Any]  # in the corpus
    contributors: NDArray[Any]
    vectors: NDArray[np.float32]  # of length 1, or 0 for a tag that is always alone


def tag_vectors(corpus: Corpus, telling: NDArray[np.bool_]) -> TagVectors:
    """For the `telling` tags that several contributors use: the main axes of their pointwise mutual information."""
    candidates = np.flatnonzero(telling & (corpus.photo_counts >= LEAST_CONTRIBUTORS))
    sample, heard = sample_photos(corpus.uses[:, candidates], contributors(corpus)[0])
    kept = np.argsort(-heard, kind="stable")[: min(MOST_TAGS, (heard >= LEAST_CONTRIBUTORS).sum())]
    columns, heard = candidates[kept], heard[kept]
    companions = corpus.uses[:, columns[:MOST_COMPANIONS]].astype(np.float32)
    companions.data *= np.repeat(np.diff(corpus.uses.indptr) <= CROWDED, np.diff(companions.indptr))
    together = csr_array(sample[kept] @ companions * heard[:, None].astype(np.float32))
    information = _information(together)
    vectors = np.zeros((len(columns), DIMENSIONS), np.float32)
    if information.nnz:
        size = information.shape[1]
        strengths, axes = eigh(
            (information.T @ information).toarray(), subset_by_index=(max(size - DIMENSIONS, 0), size - 1)
        )
        found = information @ (axes / strengths.clip(1e-3) ** 0.25)
        used = found.any(axis=1, keepdims=True)
        vectors[:, : found.shape[1]] = unit((found - found.mean(axis=0)) * used)
    return TagVectors(columns, heard, vectors)


def unit(rows: NDArray[Any]) -> NDArray[Any]:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-6)


def _information(together: csr_array) -> csr_array:
    """How much oftener than by chance each pair meets, as a logarithm; 0 where it is not oftener."""
    pairs = together.tocoo()
    apart = (pairs.row != pairs.col) & (pairs.data > 0)
    row, column, count = pairs.row[apart], pairs.col[apart], pairs.data[apart]
    chance = np.bincount(column, count) ** SMOOTHING
    lift = count / np.bincount(row, count)[row] * chance.sum() / chance[column]
    above = lift > 1
    return csr_array((np.log(lift[above], dtype=np.float32), (row[above], column[above])), shape=together.shape)
