"""Which terms are at or below each concept.

They are followed through all facets: Wizard Island is in Crater Lake, so its photos count wherever Crater Lake's do,
and no parent ever has fewer photos than its child.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from pipeline.index.storage import Array, Lists

_WORTH_PATCHING = 0.1  # if no more than this share of the terms has moved


class Closure:
    """Concepts × terms, worked out for the whole vocabulary."""

    def __init__(self, forests: list[Array], concept_of: Array) -> None:
        self.forests, self.concept_of, size = forests, concept_of, len(forests[0])
        below = sum((_incidence(parents, size) for parents in forests), eye_array(size, dtype=np.bool_, format="csr"))
        while (deeper := below @ below).nnz > below.nnz:
            below = deeper
        self.matrix = below @ _incidence(concept_of, size)
        self.terms = Lists(self.matrix.indptr, self.matrix.indices)
        self._totals: dict[str, tuple[Array, Array]] = {}  # the latest values of each kind, with their totals

    @cached_property
    def _concepts_above(self) -> Lists:
        return self.terms.transposed(len(self.concept_of))

    def total(self, kind: str, values: Array) -> Array:
        """An edit changes few terms' values, so the last totals of this kind are mended."""
        values = _fitted(values, len(self.concept_of))
        if kind not in self._totals:
            totals = self.matrix @ values
        else:
            earlier, totals = self._totals[kind]
            if len(changed := (values != earlier).nonzero()[0]):
                concepts, lengths = self._concepts_above.gather(changed)
                np.add.at(totals := totals.copy(), concepts, (values[changed] - earlier[changed]).repeat(lengths))
        self._totals[kind] = values, totals
        return totals

    def moved_terms(self, forests: list[Array], concept_of: Array) -> Array:
        """Those whose ancestors may differ in these other trees."""
        size, count = len(self.forests[0]), max(len(concept_of), len(self.concept_of))
        moved = _fitted(concept_of, count, -1) != _fitted(self.concept_of, count, -1)
        for former, parents in zip(self.forests, forests, strict=True):
            moved[self.terms.gather((former != _fitted(parents, size, -1)).nonzero()[0])[0]] = True
        return moved.nonzero()[0]


class Reach:
    """A closure that was worked out for earlier trees, and a patch for the terms that have moved since.

    So a decision costs what it moves, and not what the vocabulary holds.
    """

    def __init__(self, forests: list[Array], concept_of: Array, earlier: Closure | None) -> None:
        self._size = len(forests[0])
        moved = earlier.moved_terms(forests, concept_of) if earlier else concept_of[:0]
        if earlier is None or len(moved) > _WORTH_PATCHING * len(concept_of):
            earlier, moved = Closure(forests, concept_of), moved[:0]
        self.closure = earlier
        self._shape = max(self._size, len(earlier.forests[0])), max(len(concept_of), len(earlier.concept_of))
        gained, lost = (
            _pairs(*trees, moved) for trees in ((forests, concept_of), (earlier.forests, earlier.concept_of))
        )
        gained, lost = np.setdiff1d(gained, lost, True), np.setdiff1d(lost, gained, True)
        pairs, self._signs = np.append(gained, lost), np.repeat(np.array([1, -1], np.int8), [len(gained), len(lost)])
        self._concepts, self._terms = pairs >> 32, pairs & 0xFFFFFFFF
        self._patched = set(np.unique(self._concepts).tolist())

    def __getitem__(self, concept: int) -> Array:
        stored = self.closure.terms
        terms = stored[concept] if concept < len(stored) else stored.items[:0]
        if concept not in self._patched:
            return terms
        own = self._concepts == concept
        gained, lost = (self._terms[own & (self._signs == sign)] for sign in (1, -1))
        return np.append(terms[~np.isin(terms, lost)], gained.astype(terms.dtype))

    def total(self, kind: str, values: Array) -> Array:
        """For each concept, the sum of these values of its terms. Terms beyond the values have none."""
        totals = _fitted(self.closure.total(kind, values), self._shape[0]).copy()
        valued = self._terms < len(values)
        for ufunc, chosen in ((np.add, valued & (self._signs > 0)), (np.subtract, valued & (self._signs < 0))):
            ufunc.at(totals, self._concepts[chosen], values[self._terms[chosen]])
        return totals[: self._size]

    def matrix(self, concepts: Array) -> csr_array:
        """These concepts × all terms."""
        stored, lengths = self.closure.terms, np.zeros(len(concepts), np.int64)
        terms, lengths[concepts < len(stored)] = stored.gather(concepts[concepts < len(stored)])
        shape = len(concepts), self._shape[1]
        matrix = csr_array((np.ones(len(terms), np.int8), terms, np.append(0, lengths.cumsum())), shape=shape)
        position = np.full(self._shape[0], -1, np.int32)
        position[concepts] = np.arange(len(concepts))
        wanted = (positions := position[self._concepts]) >= 0
        if not wanted.any():
            return matrix
        return matrix + csr_array((self._signs[wanted], (positions[wanted], self._terms[wanted])), shape=shape)


def ancestors(forests: list[Array], concepts: Array) -> tuple[Array, Array]:
    """Pairs of a position in `concepts` and that concept, or one above it."""
    found = step = np.arange(len(concepts)) << 32 | concepts
    while len(step):
        above = [(step, parents[step & 0xFFFFFFFF]) for parents in forests]
        step = np.unique(np.concatenate([(pairs >> 32 << 32 | parents)[parents >= 0] for pairs, parents in above]))
        step = np.setdiff1d(step, found, True)
        found = np.append(found, step)
    return found >> 32, found & 0xFFFFFFFF


def _pairs(forests: list[Array], concept_of: Array, terms: Array) -> Array:
    terms = terms[terms < len(concept_of)]
    positions, concepts = ancestors(forests, concept_of[terms])
    return concepts << 32 | terms[positions]


def _fitted(values: Array, size: int, fill: int = 0) -> Array:
    return values[:size] if size <= len(values) else np.pad(values, (0, size - len(values)), constant_values=fill)


def _incidence(owners: Array, size: int) -> csr_array:
    owned = (owners >= 0).nonzero()[0].astype(np.int32)
    return csr_array((np.ones(len(owned), np.bool_), (owners[owned], owned)), shape=(size, len(owners)))
