"""Concepts with rulings laid over them: added, merged, split, recategorised, renamed and hidden."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from pipeline.core.categories import Category
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import ADDED, tag_of
from pipeline.core.text import squash
from pipeline.index.concepts import Concepts
from pipeline.index.grouping import Grouping
from pipeline.index.names import Names
from pipeline.index.snapshot import CATEGORIES, FACETS, HOME_FACET, Snapshot

_NOISE = CATEGORIES.index(Category.NOISE)


class RuledConcepts(Concepts):
    """Terms and concepts keep the numbers that they have `below`. New ones follow, and a merged one is left empty.

    Only the rulings are gone through one by one. The rest is copied as arrays, or asked of `below`.
    """

    def __init__(self, snapshot: Snapshot, below: Concepts, rulings: Sequence[Ruling]) -> None:
        self.snapshot, self._below = snapshot, below
        self._numbers = below.numbers_of(list({term for ruling in rulings for term in (ruling.term, ruling.other)}))
        self._by_action: dict[Action, list[tuple[int, Ruling]]] = defaultdict(list)
        for position, ruling in enumerate(rulings):
            self._by_action[ruling.action].append((position, ruling))
        self._new_terms: list[str] = []
        self._named_by: dict[int, int] = {}
        self._grouping = grouping = Grouping(below)

        added = [self._add(ruling) for _, ruling in self._by_action[Action.ADD]]
        for position, ruling in enumerate(rulings):
            self._regroup(position, ruling)
        self.concept_of = grouping.concepts_of_terms()
        self.successor = grouping.successors()  # each concept itself, or the one that it was merged into
        self.added = self.by_term(below.added)
        self.added[added] = True
        self.headings = below.headings + [self._numbers[term] for term in self._new_terms if term.startswith(ADDED)]

        new = np.array([CATEGORIES.index(category) for category in grouping.new_categories], np.int8)
        self.former_category = np.concatenate([below.category, new])
        self.category = self.former_category.copy()
        self.recategorised = set(below.recategorised)
        self.left: list[dict[int, int]] = [{} for _ in FACETS]  # who left each facet, at which ruling's position
        self._recategorise()
        self.hidden = np.pad(below.hidden, (0, len(new)))
        self.hidden[[concept for _, _, concept, _ in self.in_force(Action.HIDE)]] = True
        for _, ruling, concept, _ in self.in_force(Action.RENAME):
            if ruling.label:
                grouping.labels[concept], self._named_by[concept] = ruling.label, self._numbers[ruling.term]
        self.unfiled = {}
        for _, ruling, concept, _ in self.about(Action.UNFILE):
            self.unfiled.setdefault(concept, set()).update(ruling.photos)

    @property
    def names(self) -> list[Names]:
        return [*self._below.names, self._own_names] if self._named_by else self._below.names

    @cached_property
    def all_terms(self) -> pa.Array:
        below = self._below.all_terms
        return pa.concat_arrays([below, pa.array(self._new_terms, pa.large_string())]) if self._new_terms else below

    def find(self, term: str) -> int | None:
        return self._numbers[term] if term in self._numbers else self._below.find(term)

    def term(self, number: int) -> str:
        new = number - len(self._below.concept_of)
        return self._below.term(number) if new < 0 else self._new_terms[new]

    def members(self, concept: int) -> list[int]:
        return self._grouping.members(concept)

    def own_members(self, concept: int) -> list[int]:
        return [term for term in self.members(concept) if self._grouping.origin(term) == concept]

    def label(self, concept: int) -> str:
        labels = self._grouping.labels
        return labels[concept] if concept in labels else self._below.label(concept)

    def named_by(self, concept: int) -> int | None:
        return self._named_by.get(concept) if concept in self._grouping.labels else self._below.named_by(concept)

    def about(self, action: Action) -> Iterator[tuple[int, Ruling, int, int | None]]:
        """These rulings, each after its position and before its two concepts. Those on a vanished term are left out."""
        concept = self._grouping.concept
        for position, ruling in self._by_action[action]:
            if (term := self._numbers.get(ruling.term)) is not None:
                other = self._numbers.get(ruling.other)
                yield position, ruling, concept(term), None if other is None else concept(other)

    def in_force(self, action: Action) -> Iterator[tuple[int, Ruling, int, int | None]]:
        return (found for found in self.about(action) if not self.superseded(*found[:2]))

    def superseded(self, position: int, ruling: Ruling) -> bool:
        """Whether its term has since taken another's label and place, by a merge."""
        return position < self._grouping.merged_at.get(self._numbers[ruling.term], -1)

    @cached_property
    def _own_names(self) -> Names:
        return Names.of((self.label(concept), term) for concept, term in self._named_by.items())

    def _add(self, ruling: Ruling) -> int:
        if ruling.term not in self._numbers:
            term = self._numbers[ruling.term] = len(self._below.concept_of) + len(self._new_terms)
            self._new_terms.append(ruling.term)
            if (concept := self._seeded_namesake(ruling.term)) is None:
                concept = self._grouping.new_concept(ruling.label or self.alone(term)[0], ruling.category)
                self._named_by[concept] = term
            self._grouping.add(term, concept)
        return self._numbers[ruling.term]

    def _seeded_namesake(self, term: str) -> int | None:
        """An imported heading that no photo carries, such as `Europe`, is the one seeded concept so labelled."""
        if (name := squash(tag_of(term) or "")) not in self._seeded_by_label:
            return None
        namesakes = self._seeded_by_label[name]
        return namesakes[0] if len(namesakes) == 1 else None

    @cached_property
    def _seeded_by_label(self) -> dict[str, list[int]]:
        concepts = defaultdict(list)
        if any(tag_of(ruling.term) for _, ruling in self._by_action[Action.ADD]):
            for concept in self.snapshot.seeded.nonzero()[0].tolist():
                concepts[squash(self._below.label(concept))].append(concept)
        return concepts

    def _regroup(self, position: int, ruling: Ruling) -> None:
        term, other = self._numbers.get(ruling.term), self._numbers.get(ruling.other)
        if term is None or other is None or term == other:
            return
        origin = self._grouping.origin
        if ruling.action == Action.MERGE:
            self._grouping.merge(term, other, position)
        elif ruling.action == Action.SPLIT:
            self._grouping.split(term, other, self.alone)
        elif ruling.action in (Action.APPROVE, Action.REJECT) and ruling.facet and origin(term) == origin(other):
            # Whoever judged the relation took them for two things, though a later training may take them for one.
            self._grouping.split(term, other, self.alone)

    def _recategorise(self) -> None:
        for _, _, child, parent in self.in_force(Action.APPROVE):
            # Noise stands in no tree, so a training that took either end for it would overrule the approval.
            for concept in (child, parent) if parent is not None else ():
                if self.category[concept] == _NOISE:
                    self.category[concept] = CATEGORIES.index(None)
        for position, ruling, concept, _ in self.in_force(Action.CATEGORISE):
            homes = {HOME_FACET.item(self.category[concept]), FACETS.index(ruling.facet) if ruling.facet else -1}
            self.category[concept] = CATEGORIES.index(ruling.category)
            self.recategorised.add(concept)
            for facet, left in enumerate(self.left):
                if facet == HOME_FACET[self.category[concept]]:
                    left.pop(concept, None)
                elif facet in homes:
                    left[concept] = position
