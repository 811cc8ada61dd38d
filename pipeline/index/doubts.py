"""Everything that a run left in doubt, as one table in the snapshot, from which the moderators' queue is read."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.core.vocabulary import Concept, Vocabulary

FILE = "doubts.arrow"
SURE_OF_CATEGORY = 0.8
BATCH = 20_000


class QuestionKind(StrEnum):
    RELATION = "relation"  # is `other` the parent of `term` in `facet`?
    MERGE = "merge"  # does `term` mean the same as `other`?
    CATEGORY = "category"  # which category is `term` of?
    REPORT = "report"  # has the report on `term` whose number is `other` been seen to? Visitors raise these.


class Doubt(NamedTuple):
    kind: QuestionKind
    term: str
    other: str
    facet: Facet | None
    names: str  # for the text filter
    confidence: float
    reasons: tuple[str, ...]
    in_force: bool = False  # the model acts on it unasked
    rival: float = 0  # the confidence in the parent that the child has now
    category: Category | None = None


SCHEMA = pa.schema(
    dict.fromkeys(Doubt._fields, pa.string())
    | {"confidence": pa.float64(), "reasons": pa.list_(pa.string()), "in_force": pa.bool_(), "rival": pa.float32()}
)


def write_doubts(snapshot: Path, vocabulary: Vocabulary) -> None:
    concepts = {concept.id: concept for concept in vocabulary.concepts}
    doubts = chain.from_iterable(part(vocabulary, concepts) for part in (_relations, _merges, _categories))
    with pa.ipc.new_file(str(snapshot / FILE), SCHEMA) as writer:
        while batch := list(islice(doubts, BATCH)):
            writer.write_batch(pa.record_batch(list(zip(*batch, strict=True)), schema=SCHEMA))


def searchable(text: str) -> str:
    """Many sites squash their tags, so spaces do not count."""
    return normalise(text).replace(" ", "")


def _relations(vocabulary: Vocabulary, concepts: dict[str, Concept]) -> Iterator[Doubt]:
    chosen = {(found.child, found.facet): found.confidence for found in vocabulary.relations if found.confident}
    for found in vocabulary.relations:
        # A seed can be doubtful too: WordNet may have been asked about the wrong sense.
        if not (found.seeded and found.confident and found.confidence == 1):
            names, rival = (
                _names(concepts[found.child], concepts[found.parent]),
                chosen.get((found.child, found.facet), 0),
            )
            case = (found.confidence, found.reasons, found.confident, rival)
            yield Doubt(QuestionKind.RELATION, found.child, found.parent, found.facet, names, *case)


def _merges(vocabulary: Vocabulary, concepts: dict[str, Concept]) -> Iterator[Doubt]:
    for merge in vocabulary.merges:
        concept, into = concepts[merge.concept], concepts[merge.into]
        facet, names = facet_of(into.category), _names(concept, into)
        yield Doubt(QuestionKind.MERGE, concept.id, into.id, facet, names, merge.confidence, merge.reasons)


def _categories(vocabulary: Vocabulary, concepts: dict[str, Concept]) -> Iterator[Doubt]:
    for reading in vocabulary.readings:
        concept, category = concepts.get(tag_term(reading.tag)), reading.category or reading.guess
        # Where the concept is of another category, its other spellings or its place in a tree have settled it.
        if concept is None or category is None or concept.seeded or concept.category != reading.category:
            continue
        if reading.category is None or reading.confidence < SURE_OF_CATEGORY:
            case = (reading.confidence, (reading.reason,) if reading.reason else (), reading.category is not None)
            yield Doubt(
                QuestionKind.CATEGORY, concept.id, "", facet_of(category), _names(concept), *case, category=category
            )


def _names(*concepts: Concept) -> str:
    return "\n".join(searchable(name) for concept in concepts for name in (concept.label, tag_of(concept.id) or ""))
