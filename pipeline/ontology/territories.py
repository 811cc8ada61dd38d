"""Territories: what all photographers call the spots where a concept's photos were taken.

A cave that three people tagged is in a park if most of those who stood there tagged the park, whatever the three did.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from pipeline.core.corpus import Corpus
from pipeline.ontology.concept_features import Column
from pipeline.usage.footprints import Footprints

CELLS_A_DEGREE = 40  # a spot is about 3 km across
LEAST_SHARE = 0.04  # of a spot's contributors


def measure_territories(
    corpus: Corpus, contributor: Column, uses: csr_array, footprints: Footprints, places: Column
) -> csr_array:
    """[y, x] is the share of the contributors at y's spots who use x there, for the concepts in `places`."""
    rows = np.flatnonzero(~np.isnan(corpus.lat + corpus.lon))
    lat, lon = (np.floor(degrees[rows] * CELLS_A_DEGREE).astype(np.int64) for degrees in (corpus.lat, corpus.lon))
    cells, cell = np.unique((lat << 16) + lon, return_inverse=True)
    visits, visit, photos = np.unique(cell << 32 | contributor[rows], return_inverse=True, return_counts=True)
    # One visitor more than there were, so that a lone visitor's tags are not everyone's.
    visitors = np.bincount(visits >> 32, minlength=len(cells)) + 1
    shape, only_places = (len(cells), len(corpus)), diags_array(places.astype(np.float32))
    weights = csr_array(((1 / (photos[visit] * visitors[cell])).astype(np.float32), (cell, rows)), shape)
    called = weights @ uses @ only_places
    called.data[called.data < LEAST_SHARE] = 0
    called.eliminate_zeros()
    spots = only_places @ footprints.sample @ csr_array((np.ones(len(rows), np.float32), (rows, cell)), shape[::-1])
    found = (spots @ called).tocsr()
    found.sort_indices()
    return found
