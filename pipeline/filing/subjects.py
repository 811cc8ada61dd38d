"""The terms that stand under the headings, each with its topic and how surely it stands there."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline.core.categories import Facet
from pipeline.core.terms import tag_of, tag_term
from pipeline.core.vocabulary import Concept, Relation, Vocabulary
from pipeline.ontology.headings import headings

SHELVED = 0.6  # how surely a concept that has only a category belongs under that category's root


class SubjectStanding(NamedTuple):
    term: str
    tag: str
    concept: Concept
    heading: int  # the nearest above it
    confidence: float  # of all the relations on the way there

    @property
    def is_usual_sense(self) -> bool:
        return self.term == tag_term(self.tag)


def standings(vocabulary: Vocabulary) -> Iterator[SubjectStanding]:
    """Places and dates have none, unless they are things as well: a lake is in Where and in What.

    Nor has a camera, which says how a photo was taken, whatever it shows.
    """
    number_of = headings().by_term
    heading_of = {one.id: number_of[term] for one in vocabulary.concepts for term in one.terms if term in number_of}
    shown = [relation for relation in vocabulary.relations if relation.confident]
    placed = {relation.child for relation in shown}
    above: dict[str, Relation] = {relation.child: relation for relation in shown if relation.facet != Facet.WHERE}
    for concept in vocabulary.concepts:
        at, confidence = concept.id, 1.0
        while at not in heading_of and at in above:
            at, confidence = above[at].parent, confidence * above[at].confidence
        if at not in heading_of and concept.category and concept.shelved and not concept.seeded and at not in placed:
            at, confidence = vocabulary.shelves.get(concept.category, ""), confidence * SHELVED
        path = headings().paths[heading_of[at]] if at in heading_of else None
        if path and path.facet != Facet.WHERE and path.seeds[-1] != headings().gear.seeds[-1]:
            for term in concept.terms:
                if tag := tag_of(term):
                    yield SubjectStanding(term, tag, concept, heading_of[at], confidence)
