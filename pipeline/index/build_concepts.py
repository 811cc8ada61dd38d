"""Writing the vocabulary's part of a snapshot: terms, concepts and relations."""

from collections.abc import Iterator

import msgspec
import numpy as np

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.core.terms import tag_of
from pipeline.core.text import squash
from pipeline.core.vocabulary import Concept, Relation, Vocabulary
from pipeline.index.forest import lineage
from pipeline.index.names import Names
from pipeline.index.snapshot import CATEGORIES, FACETS
from pipeline.index.storage import Lists, Lookup, Writer, hashes


def write_concepts(writer: Writer, corpus: Corpus, vocabulary: Vocabulary, filings: Filings) -> list[str]:
    """Returns the terms, in the order of their numbers."""
    # Alphabetically, which is how ties are listed.
    concepts = sorted(vocabulary.concepts, key=lambda concept: (concept.label.casefold(), concept.id))
    terms = [term for concept in concepts for term in _id_first(concept)]
    concept_of = {term: number for number, concept in enumerate(concepts) for term in concept.terms}
    write_labelled(writer, "term", terms, Names.of(_names(concepts)))
    _write_terms(writer, corpus, vocabulary, filings, terms)
    writer.add("first_term", np.cumsum([0, *(len(concept.terms) for concept in concepts)], dtype=np.int32))
    writer.add_texts("labels", [concept.label for concept in concepts])
    writer.add("category", np.array([CATEGORIES.index(concept.category) for concept in concepts], np.int8))
    writer.add("seeded", np.array([concept.seeded for concept in concepts], np.bool_))
    shelves = {category: concept_of.get(term, -1) for category, term in vocabulary.shelves.items()}
    writer.add("shelves", np.array([shelves.get(category, -1) if category else -1 for category in CATEGORIES]))
    _write_relations(writer, vocabulary.relations, concept_of, len(concepts))
    return terms


def write_labelled(writer: Writer, kind: str, texts: list[str], names: Names) -> None:
    keys = hashes(kind, texts)
    writer.add_texts(f"{kind}.texts", texts)
    writer.add(f"{kind}.hashes", keys)
    writer.add_lookup(kind, Lookup.of(keys))
    names.write(writer, f"{kind}.names")


def _id_first(concept: Concept) -> list[str]:
    return sorted(concept.terms, key=lambda term: term != concept.id)


def _names(concepts: list[Concept]) -> Iterator[tuple[str, int]]:
    """A name leads to the term that it comes from, so that it stays as private as that term and follows a split."""
    first = 0
    for concept in concepts:
        tags = {number: tag_of(term) for number, term in enumerate(_id_first(concept), first)}
        yield from ((tag, number) for number, tag in tags.items() if tag)
        seed = next((number for number, tag in tags.items() if tag is None), None)
        sources = {squash(tag): number for number, tag in reversed(tags.items()) if tag} if len(tags) > 1 else {}
        for name in (concept.label, *concept.aliases):
            yield name, seed if concept.seeded and seed is not None else sources.get(squash(name), first)
        first += len(tags)


def _write_terms(writer: Writer, corpus: Corpus, vocabulary: Vocabulary, filings: Filings, terms: list[str]) -> None:
    tags = [tag_of(term) for term in terms]
    columns = np.array([corpus.tag_index.get(tag or "", -1) for tag in tags], np.intp)
    carried = np.append(corpus.photo_counts, 0)[columns]
    privately = np.bincount(corpus.uses[corpus.private].indices, minlength=len(corpus.tags) + 1)[columns]
    filed = np.bincount(filings.term, minlength=len(filings.terms) + 1)
    filed_privately = np.bincount(filings.term[corpus.private[filings.row]], minlength=len(filed))
    position = {term: number for number, term in enumerate(filings.terms)}
    for number, term in enumerate(terms):
        if not term.startswith("tag:"):
            carried[number], privately[number] = filed[at := position.get(term, -1)], filed_privately[at]
    seeds = {term for concept in vocabulary.concepts if concept.seeded for term in concept.terms}
    unseeded = np.array([term not in seeds for term in terms], np.bool_)
    writer.add("telling", np.array([tag is not None for tag in tags], np.bool_) | (unseeded & (carried > 0)))
    writer.add("carried", carried)
    writer.add("carried_publicly", carried - privately)
    spellings = [*corpus.spellings, ""]
    writer.add_texts("spellings", [spellings[column] for column in columns.tolist()])
    readings = {reading.tag: msgspec.msgpack.encode(reading) for reading in vocabulary.readings}
    writer.add_lists("readings", Lists.of_bytes([readings.get(tag or "", b"") for tag in tags]))


def _write_relations(writer: Writer, relations: list[Relation], concept_of: dict[str, int], size: int) -> None:
    relations = [relation for relation in relations if relation.child in concept_of and relation.parent in concept_of]
    relations.sort(key=lambda relation: (concept_of[relation.child], -relation.confidence))
    parents = {facet: [-1] * size for facet in FACETS}
    linked = []
    for relation in relations:
        child, parent, forest = concept_of[relation.child], concept_of[relation.parent], parents[relation.facet]
        linked.append(relation.confident and forest[child] < 0 and child not in lineage(forest, parent))
        if linked[-1]:
            forest[child] = parent
    writer.add("linked", np.array(linked, np.bool_))
    writer.add("parent", np.array([concept_of[relation.parent] for relation in relations], np.int32))
    writer.add("child", np.array([concept_of[relation.child] for relation in relations], np.int32))
    writer.add("facet", np.array([FACETS.index(relation.facet) for relation in relations], np.int8))
    writer.add("induced", np.array([not relation.seeded for relation in relations], np.bool_))
    grounds = [msgspec.msgpack.encode((one.source, one.confidence, one.reasons)) for one in relations]
    writer.add_lists("grounds", Lists.of_bytes(grounds))
