"""The trees as one audience sees them, by concept number: what is left out, what is shelved, what is under what."""

from collections.abc import Callable
from functools import cached_property, partial, reduce
from operator import or_

import numpy as np

from pipeline.core.categories import Facet, facet_of
from pipeline.core.terms import tag_of
from pipeline.core.text import squash
from pipeline.index.attributes import Attribute
from pipeline.index.bitmaps import NOTHING, Rows
from pipeline.index.concepts import Concepts
from pipeline.index.counting import Contenders
from pipeline.index.filters import Dates
from pipeline.index.forest import parents_of
from pipeline.index.looks import Matches, described
from pipeline.index.memo import Memo
from pipeline.index.names import Names
from pipeline.index.results import Node
from pipeline.index.sets import Subtrees, ValueSets
from pipeline.index.shape import TreeShape
from pipeline.index.snapshot import CATEGORIES, FACET_NUMBERS, FACETS, Snapshot
from pipeline.index.storage import Array
from pipeline.index.without_seen import seen_terms, without_seen


def known_terms(snapshot: Snapshot, concepts: Concepts, admin: bool) -> Array:
    """A mask. Visitors know of a tag if a public photo carries it, or if a ruling added it and no photo does."""
    known = concepts.by_term(snapshot.carried_publicly > 0) | ~concepts.by_term(snapshot.of_tag) | admin
    return known | (concepts.added & ~concepts.by_term(snapshot.carried > 0))


class VisibleTree:
    """Privacy is enforced here: by `photos`, by the terms that are `known`, and by the concepts that exist."""

    def __init__(self, snapshot: Snapshot, shape: TreeShape, admin: bool, withheld: frozenset[str]) -> None:
        """`withheld` names the columns of `RESTRICTED` that this audience may not see."""
        self.snapshot, self.admin, self.withheld = snapshot, admin, withheld
        self._shape = shape
        self.concepts, self.links, self.known = shape.concepts, shape.links, shape.known
        self.forests, self.parents = shape.forests, shape.parents
        self.photos = snapshot.everything if admin else snapshot.public
        carried = snapshot.carried if admin else snapshot.carried_publicly
        self.carried, self.sets = self.concepts.by_term(carried), Subtrees(snapshot, shape, carried)

        # A seeded concept may be there for a private photo's sake, so visitors get only those with photos for them.
        filled: Array = self.sets.bounds > 0
        filled |= shape.has_heading
        self.exists: Array = ~shape.nameless if admin else filled & ~shape.nameless
        left_out: Array = shape.absent | self.concepts.hidden
        self.offered: Array = self.exists & ~left_out
        self.expandable = [parents_of(parents, self.offered) for parents in self.parents]
        self.stands = [
            shape.at_home[facet] | (self.parents[facet] >= 0) | self.expandable[facet] for facet in FACET_NUMBERS
        ]
        self.periods: Memo[int, list[tuple[Dates, Rows]]] = Memo(512)  # the years, and the parts of a year or month
        self.date_ranges: Memo[Dates, Rows] = Memo(256)
        self._descriptions: Memo[str, Matches] = Memo(8)
        self._nodes: Memo[int, Node] = Memo(20_000)
        self._found: Memo[str, int | None] = Memo(4096)
        self._branches: Memo[tuple[Facet | None, int], Contenders] = Memo(2048)
        self._values: Memo[tuple[Attribute, str | None], Contenders] = Memo(512)

    @cached_property
    def without_seen(self) -> VisibleTree:
        """The same trees, with only what tags, positions and dates have filed."""
        if not self.snapshot.sightings:
            return self
        plain = VisibleTree(without_seen(self.snapshot), self._shape, self.admin, self.withheld)
        seen: Array = self.concepts.concept_of[seen_terms(self.snapshot).nonzero()[0]]
        kept: Array = np.logical_or(plain.sets.bounds, self._shape.has_heading)
        emptied: Array = seen[~kept[seen]]
        plain.exists[emptied] = plain.offered[emptied] = False
        plain.expandable = [parents_of(parents, plain.offered) for parents in plain.parents]
        return plain

    def values(self, attribute: Attribute, parent: str | None = None) -> Contenders:
        """All of them, or the folders directly in a `parent`."""
        return self._values.get((attribute, parent), lambda key: self._group_values(*key))

    def rows_under(self, term: str) -> Rows:
        """Private ones too, like all of `sets`."""
        return NOTHING if (concept := self._find(term)) is None else self.sets.rows(concept)

    def described(self, text: str) -> Matches:
        return self._descriptions.get(text, partial(described, self.snapshot))

    def value_rows(self, attribute: Attribute, value: str) -> Rows:
        """Private ones too, like all of `sets`."""
        number = None if attribute in self.withheld else self.snapshot.values[attribute].find(value)
        return NOTHING if number is None else self.values(attribute).sets.rows(number)

    def find(self, term: str) -> int | None:
        return self._found.get(term, self._find)

    def node(self, concept: int) -> Node:
        return self._nodes.get(concept, self._node)

    def nodes(self, concepts: list[int]) -> list[Node]:
        return self._nodes.get_all(concepts, self._node)

    def branch(self, facet: Facet | None, parent: int) -> Contenders:
        return self._branches.get((facet, parent), lambda key: self.group(self.children(*key)))

    def terms(self, concept: int) -> list[int]:
        return [term for term in self.concepts.members(concept) if self.known[term]]

    def term_rows(self, term: int) -> Rows:
        """Private ones too, like all of `sets`."""
        terms = self.snapshot.terms
        if not self.carried[term]:
            return NOTHING
        rows = self.snapshot.bitmaps.get(terms.key(term), lambda: terms.rows(term))
        return rows - unfiled if (unfiled := self.sets.unfiled.by_term.get(term)) else rows

    def own_rows(self, concept: int) -> Rows:
        """Without the descendants'."""
        return reduce(or_, map(self.term_rows, self.terms(concept)))

    def children(self, facet: Facet | None, parent: int) -> Array:
        """With -1 for the roots. More tags has nothing else."""
        if facet is None:
            return (self.offered & ~np.any(self.stands, axis=0) & (parent < 0)).nonzero()[0]
        where = FACETS.index(facet)
        return ((self.parents[where] == parent) & self.offered & self.stands[where]).nonzero()[0]

    def named(self, search: Callable[[Names], Array]) -> Array:
        """The concepts that a search of all names finds."""
        terms = np.concatenate([search(names) for names in (self.snapshot.terms.names, *self.concepts.names)])
        concepts = np.unique(self.concepts.concept_of[terms[self.known[terms]]])
        return concepts[self.exists[concepts]]

    def terms_under(self, concept: int) -> Array:
        terms = self.sets.terms[concept]
        return terms[self.known[terms]]

    def group(self, concepts: Array) -> Contenders:
        return Contenders(self.sets, concepts[self.sets.bounds[concepts] > 0])

    def _group_values(self, attribute: Attribute, parent: str | None) -> Contenders:
        values = self.snapshot.values[attribute]
        members = np.arange(len(values)) if parent is None else values.children(parent)
        return Contenders(ValueSets(self.snapshot, attribute), members[:0] if attribute in self.withheld else members)

    def _find(self, term: str) -> int | None:
        number = self.concepts.find(term)
        if number is None or not self.known[number]:
            return None
        concept = self.concepts.concept_of.item(number)
        return concept if self.exists[concept] else None

    def _node(self, concept: int) -> Node:
        concepts, terms = self.concepts, self.terms(concept)
        category = CATEGORIES[concepts.category[concept]]
        facets = [facet for facet, stands in zip(FACETS, self.stands, strict=True) if stands[concept]]
        facets.sort(key=lambda facet: facet != facet_of(category))
        label, seeded, offered = self._label(concept, terms), concepts.seeded(concept), self.offered.item(concept)
        return Node(concepts.term(terms[0]), label, category, tuple(facets), seeded, offered)

    def _label(self, concept: int, terms: list[int]) -> str:
        """A learned label may be the spelling of a tag that only private photos carry."""
        concepts, label = self.concepts, self.concepts.label(concept)
        if len(terms) == len(concepts.members(concept)) or concepts.seeded(concept):
            return label
        if (named_by := concepts.named_by(concept)) is not None and self.known[named_by]:
            return label
        is_public = squash(label) in (squash(tag_of(concepts.term(term)) or "") for term in terms)
        return label if is_public else concepts.alone(terms[0])[0]
