"""The filings that moderators have said are wrong."""

from collections import defaultdict
from itertools import chain

import numpy as np
from pyroaring import BitMap

from pipeline.index.reach import ancestors
from pipeline.index.shape import TreeShape
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array


class Unfiled:
    """A photo that is not under a concept loses its filings at and below it, whichever those are by now.

    It stays under the concept's ancestors only if another filing keeps it there.
    """

    def __init__(self, snapshot: Snapshot, shape: TreeShape) -> None:
        unfiled = shape.concepts.unfiled
        keys = np.fromiter(chain.from_iterable(unfiled.values()), np.int64)
        barred = np.repeat(np.array(list(unfiled), np.int64), [len(photos) for photos in unfiled.values()])
        found = snapshot.row_of.find_all(keys).astype(np.int64)
        rows = np.unique(found[found >= 0])
        terms, lengths = snapshot.filed.gather(rows)
        rows = rows.repeat(lengths)
        filing, above = ancestors(shape.forests, shape.concepts.concept_of[terms])
        under = rows[filing] << 32 | above
        wrong = np.zeros(len(terms), np.bool_)
        wrong[filing[np.isin(under, found << 32 | barred)]] = True
        self._filings = (rows << 32 | terms)[wrong]
        self.by_term = _rows_by_number(self._filings)
        self.by_concept = _rows_by_number(np.setdiff1d(under[wrong[filing]], under[~wrong[filing]]))

    def standing(self, rows: Array, terms: Array) -> Array:
        """A mask of these filings."""
        return ~np.isin(rows.astype(np.int64) << 32 | terms, self._filings)


def _rows_by_number(pairs: Array) -> dict[int, BitMap]:
    rows: dict[int, BitMap] = defaultdict(BitMap)
    for pair in pairs.tolist():
        rows[pair & 0xFFFFFFFF].add(pair >> 32)
    return dict(rows)
