"""What every engine is given, and what it must answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from benchmarks.walks import WalkStep
from pipeline.core.periods import date_term
from pipeline.index.forest import lineage
from pipeline.index.outline import VisibleTree
from pipeline.index.snapshot import FACET_NUMBERS

_BATCH = 50_000


@dataclass(frozen=True)
class EngineResult:
    count: int
    page: list[int]
    facets: list[list[tuple[int, int]]]  # (concept, count), the largest first

    def settled(self) -> tuple[object, ...]:
        """All but which of the values that tie for the last place are listed, and the order of ties."""
        counts = [[count for _, count in values] for values in self.facets]
        certain = [{value for value in values if value[1] > values[-1][1]} for values in self.facets]
        return self.count, self.page, counts, certain


class Engine(Protocol):
    def answer(self, step: WalkStep) -> EngineResult:
        """The selection's size, its newest photos, and the top of each facet's open branch."""


class Documents:
    """The library as peers index it: each photo with all its concepts and all their ancestors, newest first."""

    def __init__(self, outline: VisibleTree) -> None:
        self._outline = outline
        self.snapshot = outline.snapshot

    def number(self, term: str | None) -> int:
        """-1 stands for the top of a facet."""
        concept = self._outline.find(term) if term else None
        return -1 if concept is None else concept

    def groups(self, step: WalkStep) -> list[tuple[str, ...]]:
        """One term of each must hold. A range is its years or months in the calendar, which has photos by tag too."""
        if not (dates := step.dates):
            return list(step.all_of)
        periods = range(dates.start, dates.end + 1, 1_00 if dates.start % 1_00_00 else 1_00_00)
        return [*step.all_of, tuple(term for term in map(date_term, periods) if self.number(term) >= 0)]

    def branches(self, step: WalkStep) -> list[int]:
        """A number for each facet's open branch."""
        return [_branch(facet, self.number(term)) for facet, term in enumerate(step.opened)]

    def tree(self) -> pa.Table:
        """Each branch with each concept that it lists."""
        rows = [
            (_branch(facet, parents.item(child)), child)
            for facet, parents in enumerate(self._outline.parents)
            for child in (self._outline.offered & self._outline.stands[facet]).nonzero()[0].tolist()
        ]
        return pa.table(list(np.array(rows, np.int32).reshape(-1, 2).T.copy()), ["branch", "child"])

    def levels(self) -> list[dict[int, int]]:
        """For each facet, how deep each of its concepts stands, from 0."""
        outline = self._outline
        return [
            {
                child: len(list(lineage(parents, child))) - 1
                for child in (outline.offered & stands).nonzero()[0].tolist()
            }
            for parents, stands in zip(outline.parents, outline.stands, strict=True)
        ]

    def batches(self) -> Iterator[pa.RecordBatch]:
        snapshot, filed = self.snapshot, self.snapshot.filed
        ancestors = self._outline.sets.terms.matrix(np.arange(len(self._outline.exists))).astype(np.bool_).T.tocsr()
        for start in range(0, len(snapshot), _BATCH):
            rows = np.arange(start, min(start + _BATCH, len(snapshot)), dtype=np.int32)
            terms, lengths = filed.gather(rows)
            own = (np.ones(len(terms), np.bool_), terms, np.append(0, lengths.cumsum()))
            concepts = csr_array(own, shape=(len(rows), ancestors.shape[0])) @ ancestors
            concepts.sort_indices()
            yield pa.record_batch(
                {
                    "position": rows,
                    "id": snapshot.ids[rows],
                    "lat": pa.array(snapshot.lat[rows], from_pandas=True),
                    "lon": pa.array(snapshot.lon[rows], from_pandas=True),
                    "concepts": pa.ListArray.from_arrays(concepts.indptr, concepts.indices.astype(np.int32)),
                }
            )


def _branch(facet: int, parent: int) -> int:
    return (parent + 1) * len(FACET_NUMBERS) + facet
