"""Joining the things that can be seen to a library's vocabulary, so that seen herons and tagged ones are one branch."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Concept, Vocabulary
from pipeline.ontology.draft import VocabularyBuilder, seeded_relation
from pipeline.ontology.headings import headings
from pipeline.sight.things import Thing, things


class Lineages:
    """Where a vocabulary's concepts stand."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.concepts = {term: concept for concept in vocabulary.concepts for term in concept.terms}
        self._readings = {tag_term(reading.tag): reading for reading in vocabulary.readings}
        self._parents = {(one.child, one.facet): one.parent for one in vocabulary.relations if one.confident}

    def upward(self, concept: Concept, facet: Facet) -> list[Concept]:
        """The concept, then those above it."""
        line = [concept]
        while (parent := self.concepts.get(self._parents.get((line[-1].id, facet), ""))) and parent not in line:
            line.append(parent)
        return line

    def is_particular(self, concept: Concept) -> bool:
        """It is one named person, place or object, and not a kind."""
        reading = self._readings.get(concept.id)
        return (concept.id, Facet.WHERE) in self._parents or bool(reading and reading.named and not concept.seeded)

    def english(self, term: str) -> str:
        """A tag's squashed name, translated if it is foreign."""
        reading = self._readings.get(term)
        return squash((reading and reading.english) or tag_of(term) or "")


def spellings(name: str) -> set[str]:
    """Squashed, with whatever may be its plural."""
    name = squash(name)
    return {name, f"{name}s", f"{name}es", f"{name.removesuffix('y')}ies"}


def join_things(vocabulary: Vocabulary, corpus: Corpus, wanted: Sequence[Thing]) -> Vocabulary:
    """Each thing's term goes into the library's concept of that meaning, or into a new one. Parents come first."""
    lineages = Lineages(vocabulary)
    public = {tag for tag, used in zip(corpus.tags, ~corpus.private @ corpus.uses, strict=True) if used}
    found = _same_concepts(lineages, corpus, [thing for thing in wanted if not thing.is_heading])
    # A concept that only private photos have must lend visitors neither its label nor its place.
    absorbed = {one.id for one in found.values() if public.isdisjoint(map(tag_of, one.terms))}
    kept = [concept for concept in vocabulary.concepts if concept.id not in absorbed]
    builder = VocabularyBuilder(kept, [one for one in vocabulary.relations if one.child not in absorbed])
    for thing in wanted:
        same, seed = found.get(thing.term), thing.path.seeds[0]
        if same and same.id not in absorbed:
            builder.add(replace(same, terms=(*same.terms, thing.term), aliases=(*same.aliases, *thing.names)))
            if len(lineages.upward(same, thing.path.facet)) == 1:
                builder.plant(thing.path._replace(seeds=thing.path.seeds[1:]))
                parent = builder.concept_of[thing.path.seeds[1].term]
                builder.relations.append(seeded_relation(parent, same.id, thing.path))
            continue
        builder.plant(thing.path)
        concept = builder.concepts[builder.concept_of[seed.term]]
        terms = (*concept.terms, thing.term, *(same.terms if same else ()))
        builder.add(replace(concept, terms=tuple(dict.fromkeys(terms))))
    # All of them, whatever was seen, so that private pictures do not change the shape of the tree.
    above = {seed.term for thing in things().all for seed in thing.path.seeds}
    planted = [path for path in headings().paths if path.seeds[0].term in above]
    for path in planted:
        builder.plant(path)
    for thing in wanted:
        _reserve_tag(builder, thing)
    relations = [replace(one, parent=builder.concept_of.get(one.parent, one.parent)) for one in builder.relations]
    joined = replace(vocabulary, concepts=list(builder.concepts.values()), relations=relations)
    return _under_restored_headings(
        joined, {path.seeds[0].term: builder.concept_of[path.seeds[0].term] for path in planted}
    )


def _under_restored_headings(vocabulary: Vocabulary, planted: Mapping[str, str]) -> Vocabulary:
    """Training leaves out a heading over one concept, which takes its names. When sight adds it, it gets both.

    `planted` has the concept of each heading's term.
    """
    paths = {path.seeds[0].label: path for path in headings().paths}
    concepts, relations = {concept.id: concept for concept in vocabulary.concepts}, []
    for relation in vocabulary.relations:
        child, parent = concepts[relation.child], concepts[relation.parent]
        named = (paths[name] for name in (child.label if child.seeded else "", *child.aliases) if name in paths)
        for path in named if relation.confident else ():
            above = [place for place, seed in enumerate(path.seeds) if seed.term in parent.terms]
            if restored := [
                seed for seed in path.seeds[: max(above, default=0)] if planted.get(seed.term, child.id) != child.id
            ]:
                names = {name for seed in restored for name in (seed.label, *seed.aliases)}
                concepts[child.id] = replace(child, aliases=tuple(one for one in child.aliases if one not in names))
                relation = seeded_relation(planted[restored[0].term], child.id, path)
                break
        relations.append(relation)
    return replace(vocabulary, concepts=list(concepts.values()), relations=relations)


def _reserve_tag(builder: VocabularyBuilder, thing: Thing) -> None:
    """Give the concept a tag if it has none, so that a photo which is accepted stays in it, with no training."""
    concept = builder.concepts[builder.concept_of[thing.term]]
    if not any(term.startswith("tag:") for term in concept.terms):
        free = (term for tag in (thing.names[0], _qualified(thing)) if (term := tag_term(normalise(tag))))
        terms = [term for term in free if term not in builder.concept_of][:1]
        builder.add(replace(concept, terms=(*concept.terms, *terms)))


def _qualified(thing: Thing) -> str:
    """For a library in which its name means something else."""
    return f"{thing.names[0]} ({thing.path.seeds[:2][-1].label})"


def _same_concepts(lineages: Lineages, corpus: Corpus, wanted: Sequence[Thing]) -> dict[str, Concept]:
    """A thing's own name counts before plurals and other names: `glasses` are not more than one `glass`."""
    by_name = defaultdict(list)
    for term, concept in lineages.concepts.items():
        if not concept.seeded:
            by_name[lineages.english(term)].append(concept)

    def uses(concept: Concept) -> int:
        columns = (corpus.tag_index.get(tag_of(term) or "") for term in concept.terms)
        return sum(public_uses[column] for column in columns if column is not None)

    public_uses = (~corpus.private).astype(int) @ corpus.uses
    found: dict[str, Concept] = {}
    taken = set()
    for thing, names in _attempts(wanted):
        fitting = [one for name in names for one in by_name.get(name, ()) if _fits(lineages, one, thing)]
        fitting += by_name.get(squash(_qualified(thing)), ())
        if thing.term not in found and (free := [one for one in fitting if one.id not in taken]):
            found[thing.term] = max(free, key=uses)
            taken.add(found[thing.term].id)
    return found


def _attempts(wanted: Sequence[Thing]) -> Iterator[tuple[Thing, list[str]]]:
    yield from ((thing, [squash(thing.names[0])]) for thing in wanted)
    yield from ((thing, sorted(form for name in thing.names for form in spellings(name))) for thing in wanted)


def _fits(lineages: Lineages, concept: Concept, thing: Thing) -> bool:
    """Namesakes under one root are taken to be the same; a crane under Animals is not the one that lifts."""
    line, root = lineages.upward(concept, thing.path.facet), thing.path.seeds[-1].term
    shelf = headings().shelves.get(line[-1].category) if line[-1].category and not line[-1].seeded else None
    under_root = shelf.seeds[-1].term == root if shelf else root in line[-1].terms
    return under_root and not lineages.is_particular(concept)
