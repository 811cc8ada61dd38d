"""Keeping private photos out of what visitors see of the vocabulary.

The public photos are learned from alone, so no label, reason, merge or relation of a public tag owes anything to a
private one. Tags that only private photos carry are then added on from a second vocabulary, learned from all.
"""

from itertools import filterfalse
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pipeline.core.corpus import Corpus
from pipeline.core.terms import english_of, tag_of
from pipeline.core.vocabulary import Vocabulary

PRIVATE_TAGS = "private-tags.msgpack"


def note_private_tags(corpus: Corpus, vocabulary_folder: Path) -> None:
    (vocabulary_folder / PRIVATE_TAGS).write_bytes(msgspec.msgpack.encode(sorted(_private_tags(corpus))))


def privacy_has_changed(corpus: Corpus, vocabulary: Vocabulary, vocabulary_folder: Path) -> bool:
    """A tag has turned private or public since it was learned, so a reason or a label might give a private one away."""
    if not (noted := vocabulary_folder / PRIVATE_TAGS).exists():
        return False
    changed = _private_tags(corpus) ^ set(msgspec.msgpack.decode(noted.read_bytes()))
    return any(reading.tag in changed and reading.tag in corpus.tag_index for reading in vocabulary.readings)


def _private_tags(corpus: Corpus) -> set[str]:
    if not corpus.private.any():
        return set()
    public_uses = ~corpus.private @ corpus.uses
    return {tag for tag, used in zip(corpus.tags, public_uses, strict=True) if not used}


def add_private_tags(public: Vocabulary, whole: Vocabulary) -> Vocabulary:
    public_tags = {reading.tag for reading in public.readings}
    concepts = {concept.id: concept for concept in public.concepts}
    public_concept_of = {term: concept.id for concept in public.concepts for term in concept.terms}
    ids: dict[str, str] = {}
    added: set[str] = set()
    for concept in whole.concepts:
        new_terms = tuple(t for t in concept.terms if t not in public_concept_of and tag_of(t) not in public_tags)
        host = next((public_concept_of[t] for t in (concept.id, *concept.terms) if t in public_concept_of), None)
        if host:
            ids[concept.id] = host
            concepts[host] = replace(
                concepts[host], terms=concepts[host].terms + tuple(filterfalse(english_of, new_terms))
            )
        elif new_terms:
            name = ids[concept.id] = concept.id if concept.id in new_terms else new_terms[0]
            concepts[name] = replace(concept, id=name, terms=new_terms)
            added.add(concept.id)
    # A added concept is only ever below a public one, so no cycle can form and no public path can change.
    relations = [
        replace(relation, parent=ids[relation.parent], child=ids[relation.child])
        for relation in whole.relations
        if relation.child in added and relation.parent in ids
    ]
    merges = [
        replace(merge, concept=ids[merge.concept], into=ids[merge.into])
        for merge in whole.merges
        if merge.concept in added and merge.into in ids
    ]
    return Vocabulary(
        method=public.method,
        readings=public.readings + [reading for reading in whole.readings if reading.tag not in public_tags],
        concepts=list(concepts.values()),
        relations=public.relations + relations,
        merges=public.merges + merges,
        scoring=public.scoring,
        shelves={category: ids[shelf] for category, shelf in whole.shelves.items() if shelf in ids} | public.shelves,
    )
