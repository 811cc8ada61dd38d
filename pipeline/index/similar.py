"""Photos like a given one: those that share its rarest concepts."""

import math

import numpy as np
from pyroaring import BitMap

from pipeline.index.bitmaps import rows_of
from pipeline.index.outline import VisibleTree
from pipeline.index.ranking import turns
from pipeline.index.storage import Array

_CONCEPTS = 24
_CANDIDATES = 5000
_SAME_OWNER = 0.7  # what each further photo by one owner is worth, since an upload often has one set of tags
_NO_PICTURE = 0.5


def similar_rows(outline: VisibleTree, row: int, limit: int) -> Array:
    snapshot = outline.snapshot
    concepts = np.unique(outline.concepts.concept_of[snapshot.filed[row]])
    concepts = concepts[outline.offered[concepts] & (outline.sets.bounds[concepts] > 1)]
    rarest = concepts[outline.sets.bounds[concepts].argsort(kind="stable")[:_CONCEPTS]]
    sets = [outline.sets.rows(concept) & outline.photos for concept in rarest.tolist()]
    candidates = BitMap()
    for rows in sets:
        room = _CANDIDATES - len(candidates)
        if room > 0:
            for other in sets:
                # Of a concept with too many photos, those are taken that share another concept too.
                if len(rows) > room and rows.intersection_cardinality(other) > limit:
                    rows = rows & other
            candidates |= rows[:room]
    candidates.discard(row)
    numbers = rows_of(candidates)
    scores = np.zeros(len(numbers))
    for rows in filter(None, sets):
        scores[numbers.searchsorted(rows_of(candidates & rows))] += math.log(1 + len(outline.photos) / len(rows))
    scores[numbers.searchsorted(rows_of(candidates - snapshot.pictured))] *= _NO_PICTURE
    order = np.argsort(-scores, kind="stable")
    owners = snapshot.owner[numbers[order]]
    scores = scores[order] * _SAME_OWNER ** np.where(owners < 0, 0, turns(owners))
    return numbers[order[np.argsort(-scores, kind="stable")[:limit]]]
