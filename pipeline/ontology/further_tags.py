"""Adding to a vocabulary the tags that only another one has, and changing nothing of those that it has itself."""

from msgspec.structs import replace

from pipeline.core.categories import Facet, facet_of
from pipeline.core.terms import tag_of
from pipeline.core.vocabulary import Vocabulary


def with_further_tags(known: Vocabulary, other: Vocabulary) -> Vocabulary:
    known_tags = {reading.tag for reading in known.readings}
    concepts = {concept.id: concept for concept in known.concepts}
    concept_of = {term: concept.id for concept in known.concepts for term in concept.terms}
    ids: dict[str, str] = {}
    added: set[str] = set()
    for concept in other.concepts:
        new_terms = tuple(term for term in concept.terms if term not in concept_of and tag_of(term) not in known_tags)
        host = next((concept_of[term] for term in (concept.id, *concept.terms) if term in concept_of), None)
        if host:
            ids[concept.id] = host
            concepts[host] = replace(concepts[host], terms=concepts[host].terms + tuple(filter(tag_of, new_terms)))
        elif new_terms:
            name = ids[concept.id] = concept.id if concept.id in new_terms else new_terms[0]
            concepts[name] = replace(concept, id=name, terms=new_terms)
            added.add(concept.id)
    # An added concept is only ever below a known one, so no cycle can form and no known path can change.
    placed = {(id, one.facet) for one in known.relations if one.confident for id in (one.parent, one.child)}

    def may_be_parent(id: str, facet: Facet) -> bool:
        """Nor may a child bring a known concept into another facet."""
        host = concepts[ids[id]]
        return id in added or host.seeded or facet_of(host.category) == facet or (host.id, facet) in placed

    relations = [
        replace(relation, parent=ids[relation.parent], child=ids[relation.child])
        for relation in other.relations
        if relation.child in added and relation.parent in ids and may_be_parent(relation.parent, relation.facet)
    ]
    merges = [
        replace(merge, concept=ids[merge.concept], into=ids[merge.into])
        for merge in other.merges
        if merge.concept in added and merge.into in ids
    ]
    return replace(
        known,
        readings=known.readings + [reading for reading in other.readings if reading.tag not in known_tags],
        concepts=list(concepts.values()),
        relations=known.relations + relations,
        merges=known.merges + merges,
        shelves={category: ids[shelf] for category, shelf in other.shelves.items() if shelf in ids} | known.shelves,
    )
