"""What is measured about a library before the model judges anything: first its terms, then its concepts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress, silent
from pipeline.core.rulings import Ruling
from pipeline.core.shards import FanOut, in_turn
from pipeline.core.vocabulary import Placements, Reading
from pipeline.ontology.anchors import anchor_nodes
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.concepts import concept_nodes
from pipeline.ontology.draft import SeedPath
from pipeline.ontology.headings import headings
from pipeline.ontology.homes import Homes, PhotoPlaces
from pipeline.ontology.initials import spell_out_initials
from pipeline.ontology.lessons import imported_pairs
from pipeline.ontology.nodes import TermGroup, term_nodes
from pipeline.ontology.placehood import placelike
from pipeline.ontology.positions import lineage, place_path
from pipeline.ontology.stated_places import resolve_stated_places
from pipeline.ontology.territories import measure_territories
from pipeline.ontology.toponyms import resolve_places, resolve_towns, widen
from pipeline.usage.contributors import contributors
from pipeline.usage.signatures import signatures


@dataclass(frozen=True)
class LibraryFeatures:
    corpus: Corpus
    contributor: Column
    community: bool  # the contributors are owners
    uses: csr_array  # photos × terms
    terms: ConceptFeatures
    photo_places: PhotoPlaces

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        readings: list[Reading],
        senses: Placements,
        rulings: Sequence[Ruling] = (),
        fan_out: FanOut = in_turn,
        progress: Progress = silent,
    ) -> Self:
        contributor, community = contributors(corpus)
        nodes, uses = term_nodes(corpus, readings, senses)
        spell_out_initials(nodes)
        terms = ConceptFeatures.of(nodes, uses, corpus, contributor, fan_out, progress)
        credits = signatures(corpus, terms.usage, [node.name for node in nodes], community)
        anchor_nodes(nodes, terms.usage, uses, credits, community)
        resolve_places(nodes, terms.usage, terms.footprints)
        resolve_towns(nodes, terms.usage, terms.footprints)
        resolve_stated_places(nodes, terms.usage, terms.footprints)
        _widen_imported_parents(rulings, nodes)
        progress(1)
        return cls(corpus, contributor, community, uses, terms, PhotoPlaces.of(corpus, nodes, uses))

    def concepts(
        self, groups: list[list[int]], fan_out: FanOut = in_turn, progress: Progress = silent
    ) -> tuple[ConceptFeatures, Homes]:
        """The groups of terms in their order, then the seeded concepts that no tag names."""
        nodes = concept_nodes(self.terms.nodes, groups)
        nodes += self._unnamed_seeds(nodes)
        concept_of = np.zeros(len(self.terms.nodes), np.int32)
        concept_of[[term for group in groups for term in group]] = [n for n, group in enumerate(groups) for _ in group]
        columns = self.uses.data.copy(), concept_of[self.uses.indices], self.uses.indptr.copy()
        uses = csr_array(columns, shape=(len(self.corpus), len(nodes)))
        uses.sum_duplicates()
        features = ConceptFeatures.of(nodes, uses, self.corpus, self.contributor, fan_out, progress)
        territories = measure_territories(self.corpus, self.contributor, uses, features.footprints, placelike(features))
        return features, Homes.of(features.usage, self.photo_places, territories)

    def _unnamed_seeds(self, nodes: list[TermGroup]) -> list[TermGroup]:
        places = {*np.unique(self.photo_places.place).tolist(), *(node.place for node in nodes)}
        places |= {node.within for node in nodes}
        above = sorted({place.index for index in places if index >= 0 for place in lineage(index)})
        dates = (path for node in nodes if node.seed and node.place < 0 for path in _upwards(node.seed))
        paths = [(place_path(index), index) for index in above] + [(path, -1) for path in (*headings().paths, *dates)]
        known, added = {term for node in nodes for term in node.terms}, []
        for path, place in paths:
            if (seed := path.seeds[0]).term not in known:
                known.add(seed.term)
                added.append(TermGroup([seed.term], seed.label, seed.category, place=place, seed=path))
        return added


def _widen_imported_parents(rulings: Sequence[Ruling], nodes: list[TermGroup]) -> None:
    """`new york` above `new york city` is the state."""
    places = {node.terms[0]: number for number, node in enumerate(nodes) if node.seed and node.place >= 0}
    for parent, child in imported_pairs(rulings, places):
        if nodes[parent].place == nodes[child].place:
            widen(nodes[parent])


def _upwards(path: SeedPath) -> Iterator[SeedPath]:
    return (path._replace(seeds=path.seeds[start:]) for start in range(len(path.seeds)))
