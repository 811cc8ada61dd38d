"""Homes: the places in GeoNames in which each concept's photos were taken, by position or by their place tags."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from pipeline.core.corpus import Corpus
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from pipeline.ontology.concept_features import Column
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_votes import LANDMARK, Claim, believed, claim_of, narrowest
from pipeline.ontology.positions import lineage, places_of
from pipeline.usage.arrays import offsets, ranges
from pipeline.usage.shares import Usage


@dataclass(frozen=True)
class PhotoPlaces:
    place: Column  # the narrowest that is known of each photo; negative if none is
    by_position: Column

    @classmethod
    def of(cls, corpus: Corpus, nodes: list[TermGroup], uses: csr_array) -> Self:
        positions = places_of(corpus)
        named = {index: node for index, node in enumerate(nodes) if max(node.place, node.within) >= 0}
        claims = [
            claim_of(node.place, node.name) if node.place >= 0 else Claim(node.within, LANDMARK)
            for node in named.values()
        ]
        rows = np.flatnonzero(positions < 0)
        naming = uses[rows][:, list(named)].tocoo()
        kept = believed(rows[naming.row], naming.col, claims)
        tagged = narrowest(rows[naming.row[kept]], naming.col[kept], claims, len(corpus))
        return cls(np.where(positions >= 0, positions, tagged), positions >= 0)


@dataclass(frozen=True)
class Homes:
    """Shares are of a concept's photos, counted by contributor."""

    inside: csr_array  # concepts × places
    known: Column  # concepts × levels: the share whose place at that level is known, or known to be none
    territories: csr_array  # see `measure_territories`

    @classmethod
    def of(cls, usage: Usage, photos: PhotoPlaces, territories: csr_array) -> Self:
        places, number = np.unique(photos.place, return_inverse=True)
        lines = [[above.index for above in lineage(place)] if place >= 0 else [] for place in places.tolist()]
        lengths, flat = np.array([len(line) for line in lines], int), np.array([i for line in lines for i in line], int)
        columns = flat[ranges(offsets(lengths)[number], lengths[number])]
        lies_in = np.ones(len(columns), np.float32), columns, offsets(lengths[number])
        inside = usage.sample @ csr_array(lies_in, (len(number), len(gazetteer().rows)))
        depth = np.where(photos.by_position, Level.TOWN, gazetteer().rows["level"][photos.place])
        reaches = (photos.place >= 0)[:, None] & (depth[:, None] >= np.arange(len(Level)))
        return cls(inside, usage.sample @ reaches.astype(np.float32), territories)

    def share(self, concepts: Column, places: Column) -> Column:
        """Of the photos of which it is known whether they lie in each place, those that do."""
        if not len(concepts):
            return np.zeros(0)
        return (self.inside[concepts, places] / self.known_at(concepts, places).clip(1e-6)).clip(0, 1)

    def called(self, names: Column, concepts: Column) -> Column:
        """How commonly each name is used where each concept's photos were taken."""
        return self.territories[concepts, names] if len(names) else np.zeros(0)

    def known_at(self, concepts: Column, places: Column) -> Column:
        return self.known[concepts, gazetteer().rows["level"][places]]

    def mostly_in(self, chosen: Column) -> tuple[Column, Column]:
        """The pairs of a chosen concept and a place that holds half of its photos that are known about."""
        entries = (diags_array(chosen.astype(np.float32)) @ self.inside).tocoo()
        kept = (entries.data >= self.known_at(entries.row, entries.col) / 2) & (entries.data > 0)
        return entries.row[kept], entries.col[kept]

    def unity(self, level: Level) -> Column:
        """For each concept, the largest share of one place at this level; 1 if nothing is known."""
        entries, largest = self.inside.tocoo(), np.zeros(len(self.known))
        kept = gazetteer().rows["level"][entries.col] == level
        np.maximum.at(largest, entries.row[kept], entries.data[kept])
        return np.where(largest > 0, largest / self.known[:, level].clip(1e-6), 1).clip(0, 1)
