"""Moving terms between concepts, as merges and splits do."""

from collections.abc import Callable

import numpy as np

from pipeline.core.categories import Category
from pipeline.index.concepts import Concepts
from pipeline.index.storage import Array


class Grouping:
    """It holds only what differs from `below`."""

    def __init__(self, below: Concepts) -> None:
        self._below = below
        self.labels: dict[int, str] = {}
        self.new_categories: list[Category | None] = []
        self.merged_at: dict[int, int] = {}  # term -> the position of the ruling that merged it into another
        self._members: dict[int, list[int]] = {}
        self._origin: dict[int, int] = {}  # term -> its concept but for merges
        self._moved: dict[int, int] = {}  # term -> its concept now
        self._merged_into: dict[int, int] = {}

    def origin(self, term: int) -> int:
        return self._origin[term] if term in self._origin else self._below.concept_of.item(term)

    def concept(self, term: int) -> int:
        return self._moved[term] if term in self._moved else self._below.concept_of.item(term)

    def members(self, concept: int) -> list[int]:
        return self._members[concept] if concept in self._members else self._below.members(concept)

    def new_concept(self, label: str, category: Category | None) -> int:
        concept = len(self._below) + len(self.new_categories)
        self.new_categories.append(category)
        self._members[concept], self.labels[concept] = [], label
        return concept

    def add(self, term: int, concept: int) -> None:
        self._members[concept] = [*self.members(concept), term]
        self._moved[term] = self._origin[term] = concept

    def merge(self, term: int, other: int, position: int) -> None:
        source, target = self.concept(term), self.concept(other)
        if source == target:
            self.merged_at.setdefault(term, position)
            self.merged_at.pop(other, None)
            return
        terms = self.members(source)
        self.merged_at |= dict.fromkeys(terms, position)
        self._move(terms, source, target)
        self._merged_into[source] = target

    def split(self, term: int, other: int, alone: Callable[[int], tuple[str, Category | None]]) -> None:
        """`alone` gives the label and the category that a term has by itself."""
        concept = self.concept(term)
        if concept != self.concept(other):
            return
        if self.origin(term) != self.origin(other):
            # A ruling had merged them: whichever came in goes back to the concept that it was.
            origin = self.origin(other if self.origin(term) == concept else term)
            if origin in self._merged_into:
                del self._merged_into[origin]
                leaving = [member for member in self.members(concept) if self.origin(member) == origin]
                self._move(leaving, concept, origin)
                for member in leaving:
                    self.merged_at.pop(member, None)
                return
        rest = [member for member in self.members(concept) if member != term]
        if term == self.members(concept)[0] and not self._below.seeded(concept):
            rest.sort(key=lambda member: member != other)
            self.labels[concept] = alone(other)[0]
        self._members[concept] = rest
        self.add(term, self.new_concept(*alone(term)))
        self.merged_at.pop(term, None)

    def concepts_of_terms(self) -> Array:
        stored = self._below.concept_of
        concept_of = np.pad(stored, (0, sum(term >= len(stored) for term in self._origin)))
        concept_of[list(self._moved)] = list(self._moved.values())
        return concept_of

    def successors(self) -> Array:
        successor = np.arange(len(self._below) + len(self.new_categories), dtype=np.int32)
        merged = np.array(list(self._merged_into), np.intp)
        successor[merged] = list(self._merged_into.values())
        while not np.array_equal(further := successor[successor[merged]], successor[merged]):
            successor[merged] = further
        return successor

    def _move(self, terms: list[int], source: int, target: int) -> None:
        leaving = set(terms)
        self._members[source] = [term for term in self.members(source) if term not in leaving]
        self._members[target] = self.members(target) + terms
        self._moved |= dict.fromkeys(terms, target)
