"""Best first: photos by how surely they show what was asked for, with no owner's photos in a long run."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from pipeline.core.filings import SCORE_LEVELS
from pipeline.index.filters import AllOf, AnyOf, Filter, Looks, Only, Tagged, Under
from pipeline.index.matching import tagged_concepts
from pipeline.index.outline import VisibleTree
from pipeline.index.storage import Array

FURTHER = 0.3  # what a photo's other filings in a branch count for, beside its best
REPEAT = 0.1  # the score that a photo loses for each doubling of its owner's photos ahead of it
STEPS = 100  # scores closer than one of these are equal

# Doubts multiply, so their logarithms add. No filing is quite certain, or further ones could add nothing.
_STRENGTH = -np.log1p(-np.arange(SCORE_LEVELS + 1, dtype=np.float32) / (SCORE_LEVELS + 1))


class Ranking:
    def __init__(self, outline: VisibleTree, filters: Iterable[Filter]) -> None:
        self._outline, self._snapshot, self._filters = outline, outline.snapshot, filters

    @cached_property
    def _wanted(self) -> list[Array]:
        """For each thing that is asked for, whether each term is under it."""
        masks = []
        for concepts in _asked(self._outline, self._filters):
            masks.append(wanted := np.zeros(len(self._outline.known), np.bool_))
            for concept in concepts:
                wanted[self._outline.sets.terms[concept]] = True
        return masks

    @cached_property
    def described(self) -> list[str]:
        """How well the pictures fit these outranks all else."""
        return list(_descriptions(self._filters))

    def best_first(self, rows: Array) -> Array:
        if self.described:
            cosines = sum(self._outline.described(text).cosines[rows] for text in self.described)
            return rows[np.argsort(-cosines, kind="stable")]
        order = self._snapshot.rank.take(rows).argsort(kind="stable")
        owners = self._snapshot.owner[rows]
        if not self._wanted or not len(rows):
            return rows.take(order.take(_ascending(turns(owners.take(order)))))
        doubt = ((1 - self.scores(rows)) * STEPS).astype(np.int16)
        order = order.take(doubt.take(order).argsort(kind="stable"))
        owners = owners.take(order)
        repeated = (np.log2(turns(owners) + 1) * (REPEAT * STEPS) * (owners >= 0)).astype(np.int16)
        return rows.take(order.take((doubt.take(order) + repeated).argsort(kind="stable")))

    def scores(self, rows: Array) -> Array:
        """From 0 to 1: how surely each photo shows all that was asked for."""
        places, lengths = self._snapshot.filed.positions(rows)
        terms, photo = self._snapshot.filed.items.take(places), np.arange(len(rows)).repeat(lengths)
        scores = np.ones(len(rows))
        for wanted in self._wanted:
            under = wanted.take(terms).nonzero()[0]
            if self._outline.sets.unfiled.by_term:
                under = under[self._outline.sets.unfiled.standing(rows.take(photo.take(under)), terms.take(under))]
            photos, strengths = photo.take(under), _STRENGTH.take(self._snapshot.scores.items.take(places.take(under)))
            best = np.zeros(len(rows), np.float32)
            np.maximum.at(best, photos, strengths)
            strength = best + FURTHER * (np.bincount(photos, strengths, len(rows)) - best)
            scores *= np.where(best > 0, -np.expm1(-strength), 0.5)  # it may be here for an alternative, such as a word
        return scores


def turns(owners: Array) -> Array:
    """For each entry, how many earlier ones have the same owner."""
    order, places = _ascending(owners), np.arange(len(owners))
    grouped = owners.take(order)
    firsts = places.copy()
    firsts[1:][grouped[1:] == grouped[:-1]] = 0
    result = np.empty(len(owners), np.intp)
    result[order] = places - np.maximum.accumulate(firsts)
    return result


def _ascending(values: Array) -> Array:
    """A stable `argsort` of 32-bit numbers, by NumPy's vectorised sort, which is several times as fast."""
    keys = values.astype(np.int64) << 32 | np.arange(len(values))
    keys.sort()
    return keys & 0xFFFFFFFF


def _descriptions(filters: Iterable[Filter]) -> Iterator[str]:
    for one in filters:
        match one:
            case Looks(text):
                yield text
            case AnyOf(members) | AllOf(members):
                yield from _descriptions(members)


def _asked(outline: VisibleTree, filters: Iterable[Filter]) -> Iterator[list[int]]:
    """For each filter that asks for concepts, those of which any will do."""
    for one in filters:
        concepts: list[int] = []
        match one:
            case Under(term) | Only(term) if (concept := outline.find(term)) is not None:
                concepts = [concept]
            case Tagged(text):
                concepts = tagged_concepts(outline, text)
            case AnyOf(options):
                concepts = [concept for found in _asked(outline, options) for concept in found]
            case AllOf(parts):
                yield from _asked(outline, parts)
        if concepts:
            yield concepts
