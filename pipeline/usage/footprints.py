"""Footprints: where the photos of each term or concept were taken, counted by contributor."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.core.corpus import Corpus
from pipeline.knowledge.places import distance_km, unit_vectors
from pipeline.usage.arrays import offsets, spaced
from pipeline.usage.shares import Usage

POINTS = 32  # sampled for a column


@dataclass(frozen=True)
class Footprints:
    sample: csr_array  # columns × photos with a position; a row's weights sum to 1
    points: NDArray[Any]  # a unit vector for each entry of `sample`
    contributors: NDArray[Any]  # about how many gave a position
    centre: NDArray[Any]
    core: NDArray[Any]  # km from the centre that hold half of the weight
    radius: NDArray[Any]  # and that hold most of it

    def beyond(self, km: float) -> NDArray[Any]:
        """The share of each column's photos that lie farther than this from its centre."""
        column = np.repeat(np.arange(len(self.centre)), np.diff(self.sample.indptr))
        far = distance_km(self.points, self.centre[column]) > km
        return np.bincount(column, self.sample.data * far, len(self.centre))

    def near(self, column: int, centre: NDArray[Any], km: float) -> float:
        """The share of the column's photos that lie within `km` of `centre`."""
        span = slice(self.sample.indptr.item(column), self.sample.indptr.item(column + 1))
        return float(self.sample.data[span] @ (distance_km(self.points[span], centre) <= km))


def measure_footprints(corpus: Corpus, usage: Usage) -> Footprints:
    located = usage.sample.copy()
    located.data *= ~np.isnan(corpus.lat + corpus.lon)[located.indices]
    located.eliminate_zeros()
    contributors = located.sum(axis=1) * usage.contributors

    lengths = np.diff(located.indptr)
    taken = np.minimum(lengths, POINTS)
    entries, column = spaced(located.indptr[:-1], lengths, taken), np.repeat(np.arange(len(taken)), taken)
    rows, weights = located.indices[entries], located.data[entries]
    weights /= np.bincount(column, weights, len(taken))[column]
    points = unit_vectors(corpus.lat[rows], corpus.lon[rows])

    # Weiszfeld's iteration moves the centre towards the median, which a few misplaced photos cannot drag away.
    pull = weights
    for _ in range(8):
        centre = csr_array((pull.astype(float), np.arange(len(rows)), offsets(taken)), (len(taken), len(rows))) @ points
        centre = (centre / np.linalg.norm(centre, axis=1, keepdims=True).clip(1e-12)).astype(np.float32)
        km = distance_km(points, centre[column])
        pull = weights / (km + 0.1)

    outwards = np.lexsort((km, column))
    reached = np.cumsum(weights[outwards], dtype=float)
    before, km = np.append([0], reached)[offsets(taken)[:-1]], np.append(km[outwards], [0])
    core, radius = (km[reached.searchsorted(before + share)] * (taken > 0) for share in (0.5, 0.79))
    sample = csr_array((weights, rows, offsets(taken)), shape=located.shape)
    return Footprints(sample, points, contributors, centre, core, radius)
