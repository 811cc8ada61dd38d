"""The vocabulary's part of a snapshot: terms, concepts and relations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec
import numpy as np

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.core.forks import meanwhile
from pipeline.core.terms import english_of, tag_of, tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Concept, Reading, Relation, Vocabulary
from pipeline.index.names import Names
from pipeline.index.snapshot import CATEGORIES, FACETS, Snapshot
from pipeline.index.storage import Array, Lists, Lookup, Writer, hashes
from pipeline.languages.detection import LEAST_SHARE


class ConceptArrays:
    """What a snapshot holds of some concepts, under its names for them. They may follow an `earlier` snapshot's."""

    def __init__(
        self,
        concepts: list[Concept],
        relations: Iterable[Relation],
        readings: Iterable[Reading],
        corpus: Corpus,
        earlier: Snapshot | None = None,
    ) -> None:
        self._earlier = earlier
        first_term, first = (0, 0) if earlier is None else (len(earlier.terms), len(earlier.labels))
        terms = terms_of(concepts)
        self.number_of = {term: number for number, term in enumerate(terms, first_term)}
        self.concept_of = {term: number for number, concept in enumerate(concepts, first) for term in concept.terms}
        starts = np.cumsum([first_term, *(len(concept.terms) for concept in concepts)], dtype=np.int32)
        self.arrays: dict[str, Array] = {
            "first_term": starts if earlier is None else starts[1:],
            "category": np.array([CATEGORIES.index(concept.category) for concept in concepts], np.int8),
            "shelved": np.array([concept.shelved for concept in concepts], np.bool_),
            "seeded": np.array([concept.seeded for concept in concepts], np.bool_),
        }
        self.lists = {"labels": Lists.of_texts([concept.label for concept in concepts])}
        self._add_terms(terms, readings, corpus)
        self._add_relations(relations)

    def _add_terms(self, terms: list[str], readings: Iterable[Reading], corpus: Corpus) -> None:
        tags = [tag_of(term) for term in terms]
        spellings = dict(zip(corpus.tags, corpus.spellings, strict=True))
        reading_of = {reading.tag: reading for reading in readings}
        self.arrays["of_tag"] = np.array([tag is not None for tag in tags], np.bool_)
        self.arrays["tag_term"] = np.array([self._term(tag_term(tag)) if tag else -1 for tag in tags], np.int32)
        self.lists["spellings"] = Lists.of_texts([spellings.get(tag, tag) if tag else "" for tag in tags])
        found = (reading_of.get(tag or "") for tag in tags)
        self.lists["readings"] = Lists.of_bytes([msgspec.msgpack.encode(one) if one else b"" for one in found])

    def _add_relations(self, given: Iterable[Relation]) -> None:
        found = [(self.concept_of.get(one.child, -1), self._concept(one.parent), one) for one in given]
        numbered = sorted((row for row in found if min(row[:2]) >= 0), key=lambda row: (row[0], -row[2].confidence))
        forests: dict[str, dict[int, int]] = defaultdict(dict)
        linked = []
        for child, parent, relation in numbered:
            forest, top = forests[relation.facet], parent
            while top in forest:
                top = forest[top]
            linked.append(relation.confident and child not in forest and top != child)
            if linked[-1]:
                forest[child] = parent
        relations = [relation for _, _, relation in numbered]
        self.arrays |= {
            "linked": np.array(linked, np.bool_),
            "child": np.array([child for child, _, _ in numbered], np.int32),
            "parent": np.array([parent for _, parent, _ in numbered], np.int32),
            "facet": np.array([FACETS.index(relation.facet) for relation in relations], np.int8),
            "induced": np.array([not relation.seeded for relation in relations], np.bool_),
        }
        grounds = [msgspec.msgpack.encode((one.source, one.confidence, one.reasons)) for one in relations]
        self.lists["grounds"] = Lists.of_bytes(grounds)

    def _term(self, term: str) -> int:
        """-1 if it is unknown."""
        number = self.number_of.get(term)
        if number is None and self._earlier is not None:
            number = self._earlier.terms.find(term)
        return -1 if number is None else number

    def _concept(self, term: str) -> int:
        if term in self.concept_of or self._earlier is None or (number := self._term(term)) < 0:
            return self.concept_of.get(term, -1)
        return int(self._earlier.first_term.searchsorted(np.int32(number), "right")) - 1


def write_concepts(writer: Writer, corpus: Corpus, vocabulary: Vocabulary, filings: Filings) -> dict[str, int]:
    """Returns each term's number."""
    concepts = alphabetically(vocabulary.concepts)
    with meanwhile(lambda: names_of(concepts)) as names:
        made = ConceptArrays(concepts, vocabulary.relations, vocabulary.readings, corpus)
        write_labelled(writer, "term", terms := list(made.number_of), names())
    for name, array in made.arrays.items():
        writer.add(name, array)
    for name, lists in made.lists.items():
        writer.add_lists(name, lists)
    shelves = {category: made.concept_of.get(term, -1) for category, term in vocabulary.shelves.items()}
    writer.add("shelves", np.array([shelves.get(category, -1) if category else -1 for category in CATEGORIES]))
    _write_counts(writer, corpus, filings, terms)
    writer.add("languages", np.frombuffer(msgspec.msgpack.encode(_languages(corpus, vocabulary.readings)), np.uint8))
    return made.number_of


def write_labelled(writer: Writer, kind: str, texts: list[str], names: Names) -> None:
    keys = hashes(kind, texts)
    writer.add_lists(f"{kind}.texts", Lists.of_texts(texts))
    writer.add(f"{kind}.hashes", keys)
    writer.add_lookup(kind, Lookup.of(keys))
    names.write(writer, f"{kind}.names")


def alphabetically(concepts: Iterable[Concept]) -> list[Concept]:
    """Which is how ties are listed."""
    return sorted(concepts, key=lambda concept: (concept.label.casefold(), concept.id))


def terms_of(concepts: Sequence[Concept]) -> list[str]:
    """In the order of their numbers."""
    return [term for concept in concepts for term in _id_first(concept)]


def names_of(concepts: list[Concept], first_term: int = 0) -> Names:
    return Names.of(_names(concepts, first_term))


def _id_first(concept: Concept) -> Sequence[str]:
    return concept.terms if concept.terms[0] == concept.id else sorted(concept.terms, key=concept.id.__ne__)


def _names(concepts: list[Concept], first: int) -> Iterator[tuple[str, int]]:
    """A name leads to the term that it comes from, so that it stays as private as that term and follows a split."""
    for concept in concepts:
        seed, english, sources = None, None, dict[str, int]()
        for number, term in enumerate(_id_first(concept), first):
            if tag := tag_of(term):
                yield tag, number
                sources.setdefault(squash(tag), number)
            elif tag is None and seed is None:
                seed = number
            if english is None and english_of(term):
                english = number
        if concept.seeded and seed is not None:
            yield from ((name, seed) for name in (concept.label, *concept.aliases))
        else:
            yield concept.label, sources.get(squash(concept.label), first) if len(concept.terms) > 1 else first
            for name in concept.aliases:
                yield name, sources.get(squash(name), english or first)
        first += len(concept.terms)


def _languages(corpus: Corpus, readings: Iterable[Reading]) -> dict[str, float]:
    private = np.bincount(corpus.uses[corpus.private].indices, minlength=len(corpus.tags))
    weights, shares = np.sqrt(corpus.photo_counts - private), defaultdict[str, float](float)
    for reading in readings:
        if reading.language and reading.tag in corpus.tag_index:
            shares[reading.language] += weights.item(corpus.tag_index[reading.tag])
    total = max(float(weights.sum()), 1)
    largest_first = sorted(shares.items(), key=lambda entry: -entry[1])
    return {code: round(weight / total, 3) for code, weight in largest_first if weight >= LEAST_SHARE * total}


def _write_counts(writer: Writer, corpus: Corpus, filings: Filings, terms: list[str]) -> None:
    columns = np.array([corpus.tag_index.get(tag_of(term) or "", -1) for term in terms], np.intp)
    carried = np.append(corpus.photo_counts, 0)[columns]
    privately = np.bincount(corpus.uses[corpus.private].indices, minlength=len(corpus.tags) + 1)[columns]
    filed = np.bincount(filings.term, minlength=len(filings.terms) + 1)
    filed_privately = np.bincount(filings.term[corpus.private[filings.row]], minlength=len(filed))
    position = {term: number for number, term in enumerate(filings.terms)}
    for number, term in enumerate(terms):
        if not term.startswith("tag:"):
            carried[number], privately[number] = filed[at := position.get(term, -1)], filed_privately[at]
    writer.add("carried", carried)
    writer.add("carried_publicly", carried - privately)
