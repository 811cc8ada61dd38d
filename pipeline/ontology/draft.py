"""A vocabulary in the making, to which seeded paths are added."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pipeline.core.categories import Category, Facet
from pipeline.core.reasons import because
from pipeline.core.vocabulary import Concept, Relation


class Seed(NamedTuple):
    term: str
    label: str
    category: Category | None = None
    aliases: tuple[str, ...] = ()


class SeedPath(NamedTuple):
    seeds: Sequence[Seed]  # from a concept up to its root
    facet: Facet
    source: str


_REASONS = {
    "geonames": because("GeoNames has it there"),
    "calendar": because("The calendar has it there"),
    "wordnet": because("It is one of the standard headings"),
}


class VocabularyBuilder:
    def __init__(
        self, concepts: Iterable[Concept] = (), relations: Iterable[Relation] = (), known: dict[str, str] | None = None
    ) -> None:
        """`known` has the concept of each term of a vocabulary that this one adds to."""
        self.concepts = {concept.id: concept for concept in concepts}
        self.relations = list(relations)
        own = {term: concept.id for concept in self.concepts.values() for term in concept.terms}
        self.concept_of = ChainMap(own, known or {})

    def add(self, concept: Concept) -> None:
        self.concepts[concept.id] = concept
        self.concept_of.update(dict.fromkeys(concept.terms, concept.id))

    def plant(self, path: SeedPath) -> None:
        """Add the path up to the first concept that is here already, and that keeps the place it has."""
        new = []
        for seed in path.seeds:
            new.append(seed.term)
            if seed.term in self.concept_of:
                break
            self.add(Concept(seed.term, seed.label, (seed.term,), seed.category, True, seed.aliases))
        for child, parent in pairwise(new):
            self.relations.append(seeded_relation(self.concept_of[parent], child, path))


def seeded_relation(parent: str, child: str, path: SeedPath) -> Relation:
    return Relation(parent, child, path.facet, path.source, 1.0, True, (_REASONS[path.source],))
