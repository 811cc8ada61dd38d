"""What differs between two vocabularies, with the examples that touch the most photos."""

import heapq
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext_noop
from msgspec import Struct

from pipeline.core.categories import Facet
from pipeline.core.names import NO_PARENT, UNCLASSIFIED
from pipeline.core.terms import tag_of
from pipeline.core.vocabulary import Concept, Vocabulary

EXAMPLES = 15


class ChangedConcept(Struct, frozen=True):
    label: str
    before: str
    after: str
    photos: int


class Difference(Struct, frozen=True):
    title: str
    count: int
    examples: list[ChangedConcept]


def changes_between(previous: Vocabulary, current: Vocabulary, photos: Mapping[str, int]) -> list[Difference]:
    """`photos` counts each tag's photos. Concepts are matched by their terms, so a new id or label is no change."""
    old, new = _Side(previous, photos), _Side(current, photos)
    old.keep_unlike(new)
    new.keep_unlike(old)
    found = {
        gettext_noop("New concepts"): [new.example(concept) for concept in new.concepts_not_in(old)],
        gettext_noop("Concepts that are gone"): [old.example(concept) for concept in old.concepts_not_in(new)],
        gettext_noop("Merged"): [
            new.example(whole, parts, whole.label) for whole, parts in new.concepts_divided_in(old)
        ],
        gettext_noop("Split"): [
            old.example(whole, whole.label, parts) for whole, parts in old.concepts_divided_in(new)
        ],
        gettext_noop("In another category"): list(_recategorised(old, new)),
        gettext_noop("Under another parent"): list(_moved(old, new)),
    }
    return [
        Difference(title, len(examples), heapq.nlargest(EXAMPLES, examples, key=lambda example: example.photos))
        for title, examples in found.items()
        if examples
    ]


class _Side:
    def __init__(self, vocabulary: Vocabulary, photos: Mapping[str, int]) -> None:
        self.concepts = vocabulary.concepts
        self.by_term = {term: concept for concept in self.concepts for term in concept.terms}
        self.parents = {(r.child, r.facet): self.by_term[r.parent] for r in vocabulary.relations if r.confident}
        self._photos = photos

    def keep_unlike(self, other: _Side) -> None:
        """Most concepts stay as they were, and under the same parents, so only the rest are looked into."""
        moved = {child for child, _ in self.parents.keys() ^ other.parents.keys()}
        moved |= {key[0] for key, parent in self.parents.items() if other.parents.get(key) != parent}
        self.concepts = [one for one in self.concepts if one.id in moved or other.by_term.get(one.id) != one]

    def example(self, concept: Concept, before: str = "", after: str = "") -> ChangedConcept:
        photos = max(self._photos.get(tag_of(term) or "", 0) for term in concept.terms)
        return ChangedConcept(concept.label, before, after, photos)

    def counterpart(self, concept: Concept) -> Concept | None:
        return next((self.by_term[term] for term in (concept.id, *concept.terms) if term in self.by_term), None)

    def concepts_not_in(self, other: _Side) -> Iterator[Concept]:
        return (concept for concept in self.concepts if not other.counterpart(concept))

    def concepts_divided_in(self, other: _Side) -> Iterator[tuple[Concept, str]]:
        for concept in self.concepts:
            parts = {part.id: part.label for term in concept.terms if (part := other.by_term.get(term))}
            if len(parts) > 1:
                yield concept, ", ".join(parts.values())


def _recategorised(old: _Side, new: _Side) -> Iterator[ChangedConcept]:
    for concept in new.concepts:
        if (was := old.counterpart(concept)) and was.category != concept.category:
            yield new.example(concept, was.category or UNCLASSIFIED, concept.category or UNCLASSIFIED)


def _moved(old: _Side, new: _Side) -> Iterator[ChangedConcept]:
    facets = list(Facet)
    for concept in new.concepts:
        if was := old.counterpart(concept):
            for facet in facets:
                before, after = old.parents.get((was.id, facet)), new.parents.get((concept.id, facet))
                same = new.counterpart(before) is after if before and after else before is after
                if not same:
                    yield new.example(concept, _label(before, facet), _label(after, facet))


def _label(parent: Concept | None, facet: Facet) -> str:
    return parent.label if parent else NO_PARENT[facet]
