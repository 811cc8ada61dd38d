"""Which terms make which concept, and what each is called, once the rulings about them are applied."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.categories import Category
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import sense_term, tag_of
from pipeline.core.text import squash
from pipeline.core.vocabulary import Reading
from pipeline.index.names import Names
from pipeline.index.snapshot import CATEGORIES, Snapshot
from pipeline.index.storage import Array


class Concepts:
    """Terms and concepts keep the snapshot's numbers. New ones follow them, and a merged concept is left empty."""

    def __init__(self, snapshot: Snapshot, rulings: Sequence[Ruling]) -> None:
        self.snapshot = snapshot
        self._rulings = rulings
        self._new_terms: list[str] = []
        named = list({term for ruling in rulings for term in (ruling.term, ruling.other)})
        numbers = zip(named, self.find_all(named).tolist(), strict=True)
        self._numbers = {term: number for term, number in numbers if number >= 0}
        self._members: dict[int, list[int]] = {}  # of the concepts that rulings made or changed, the id first
        self._moved: dict[int, int] = {}  # term -> its concept now
        self._merged_at: dict[int, int] = {}  # term -> the position of the ruling that merged it into another
        self._merged_into: dict[int, int] = {}
        self._new_categories: list[Category | None] = []
        # Each term's concept but for merges.
        self._origin = np.arange(len(snapshot.labels)).repeat(np.diff(snapshot.first_term)).tolist()
        self.labels: dict[int, str] = {}  # those that are not the snapshot's
        self.renamed: dict[int, int] = {}  # concept -> the term by which a ruling named it
        self.added: set[int] = set()  # terms

        for ruling in rulings:
            if ruling.action == Action.ADD:
                self._add(ruling)
        for position, ruling in enumerate(rulings):
            term, other = self._numbers.get(ruling.term), self._numbers.get(ruling.other)
            if term is not None and other is not None and term != other:
                if ruling.action == Action.MERGE:
                    self._merge(term, other, position)
                elif ruling.action == Action.SPLIT:
                    self._split(term, other)

        self.concept_of = np.array(self._origin, np.int32)
        self.concept_of[list(self._moved)] = list(self._moved.values())
        self.successor = self._successors()  # each concept itself, or the one that it was merged into
        new = np.array([CATEGORIES.index(category) for category in self._new_categories], np.int8)
        self.learned_category = np.concatenate([snapshot.category, new])
        self.category = self.learned_category.copy()
        self.hidden = np.zeros(len(self), np.bool_)
        self._describe()

    def __len__(self) -> int:
        return len(self.snapshot.labels) + len(self._new_categories)

    def by_term(self, values: Array) -> Array:
        """One of the snapshot's arrays by term, with zeros for the new terms."""
        return np.pad(values, (0, len(self._new_terms)))

    def find(self, term: str) -> int | None:
        return self._numbers[term] if term in self._numbers else self.snapshot.terms.find(term)

    def find_all(self, terms: Sequence[str]) -> Array:
        """-1 for those that are unknown."""
        if not terms:
            return np.empty(0, np.intp)
        return pc.index_in(pa.array(terms, pa.large_string()), self.all_terms).fill_null(-1).to_numpy()

    @property
    def all_terms(self) -> pa.Array:
        texts = self.snapshot.terms.texts
        stored = pa.LargeStringArray.from_buffers(len(texts), pa.py_buffer(texts.starts), pa.py_buffer(texts.items))
        return pa.concat_arrays([stored, pa.array(self._new_terms, pa.large_string())]) if self._new_terms else stored

    def term(self, number: int) -> str:
        terms = self.snapshot.terms
        return terms.texts.text(number) if number < len(terms) else self._new_terms[number - len(terms)]

    def members(self, concept: int) -> list[int]:
        if concept in self._members:
            return self._members[concept]
        return list(range(*self.snapshot.first_term[concept : concept + 2]))

    def label(self, concept: int) -> str:
        return self.labels[concept] if concept in self.labels else self.snapshot.labels.text(concept)

    def seeded(self, concept: int) -> bool:
        return concept < len(self.snapshot.seeded) and self.snapshot.seeded.item(concept)

    def reading(self, term: int) -> Reading | None:
        return self.snapshot.reading(term) if term < len(self.snapshot.terms) else None

    def alone(self, term: int) -> tuple[str, Category | None]:
        """The label and the category that a term has by itself."""
        text, reading = self.term(term), self.reading(term)
        if reading is None:
            return tag_of(text) or text.partition(":")[2], None
        senses = (sense for sense in reading.senses if text == sense_term(reading.tag, sense.category))
        sense = next(senses, reading)
        return sense.label, sense.category

    def in_force(self, *actions: Action, superseded: bool = False) -> Iterator[tuple[Ruling, int, int | None]]:
        """These rulings, with the concepts of their two terms. Those whose term has vanished are left out.

        A ruling is superseded if its term has since taken another's label and place by a merge.
        """
        for position, ruling in enumerate(self._rulings):
            term = self._numbers.get(ruling.term) if ruling.action in actions else None
            if term is not None and (position < self._merged_at.get(term, -1)) == superseded:
                other = self._numbers.get(ruling.other)
                yield ruling, self._concept(term), None if other is None else self._concept(other)

    @cached_property
    def roots(self) -> Array:
        """Those that have no parent by design: Europe, but not a town that has lost its own to a ruling."""
        roots = np.pad(self.snapshot.seeded, (0, len(self._new_categories)))
        roots[self.snapshot.child[self.snapshot.linked]] = False
        return roots & (self.category == self.learned_category)

    @cached_property
    def names(self) -> Names:
        """The labels that rulings gave, each leading to a term."""
        return Names.of((self.labels[concept], term) for concept, term in self.renamed.items())

    def _concept(self, term: int) -> int:
        return self._moved.get(term, self._origin[term])

    def _new_concept(self, term: int, label: str, category: Category | None) -> int:
        concept = len(self)
        self._new_categories.append(category)
        self._members[concept], self.labels[concept] = [term], label
        return concept

    def _add(self, ruling: Ruling) -> None:
        if ruling.term not in self._numbers:
            term = self._numbers[ruling.term] = len(self._origin)
            self._new_terms.append(ruling.term)
            if (concept := self._seeded_namesake(ruling.term)) is None:
                concept = self._new_concept(term, ruling.label or self.alone(term)[0], ruling.category)
                self.renamed[concept] = term
            else:
                self._members[concept] = [*self.members(concept), term]
            self._origin.append(concept)
        self.added.add(self._numbers[ruling.term])

    def _seeded_namesake(self, term: str) -> int | None:
        """An imported heading that no photo carries, such as `Europe`, is the one seeded concept so labelled."""
        name = tag_of(term) or ""
        concepts = {self._origin[other] for other in self.snapshot.terms.names.exact(name).tolist()}
        namesakes = [one for one in concepts if self.seeded(one) and squash(self.label(one)) == squash(name)]
        return namesakes[0] if len(namesakes) == 1 else None

    def _move(self, terms: list[int], source: int, target: int) -> None:
        leaving = set(terms)
        self._members[source] = [term for term in self.members(source) if term not in leaving]
        self._members[target] = self.members(target)
        self._members[target] += terms
        self._moved |= dict.fromkeys(terms, target)

    def _merge(self, term: int, other: int, position: int) -> None:
        source, target = self._concept(term), self._concept(other)
        if source == target:
            self._merged_at[term] = position
            self._merged_at.pop(other, None)
            return
        terms = self.members(source)
        self._merged_at |= dict.fromkeys(terms, position)
        self._move(terms, source, target)
        self._merged_into[source] = target

    def _split(self, term: int, other: int) -> None:
        concept = self._concept(term)
        if concept != self._concept(other):
            return
        if self._origin[term] != self._origin[other]:
            # A ruling had merged them: whichever came in goes back to the concept that it was.
            origin = self._origin[other if self._origin[term] == concept else term]
            if origin in self._merged_into:
                del self._merged_into[origin]
                leaving = [member for member in self.members(concept) if self._origin[member] == origin]
                self._move(leaving, concept, origin)
                for member in leaving:
                    self._merged_at.pop(member, None)
                return
        label, category = self.alone(term)
        rest = [member for member in self.members(concept) if member != term]
        if term == self.members(concept)[0] and not self.seeded(concept):
            rest.sort(key=lambda member: member != other)
            self.labels[concept] = self.alone(other)[0]
        self._members[concept] = rest
        self._moved[term] = self._origin[term] = self._new_concept(term, label, category)
        self._merged_at.pop(term, None)

    def _successors(self) -> Array:
        successor = np.arange(len(self), dtype=np.int32)
        successor[list(self._merged_into)] = list(self._merged_into.values())
        while not np.array_equal(further := successor[successor], successor):
            successor = further
        return successor

    def _describe(self) -> None:
        for ruling, concept, _ in self.in_force(Action.CATEGORISE, Action.RENAME, Action.HIDE):
            if ruling.action == Action.CATEGORISE:
                self.category[concept] = CATEGORIES.index(ruling.category)
            elif ruling.action == Action.HIDE:
                self.hidden[concept] = True
            elif ruling.label:
                self.labels[concept], self.renamed[concept] = ruling.label, self._numbers[ruling.term]
