"""Everything that one audience may ask about concepts, and the way in to selections."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

from pipeline.core.categories import Facet
from pipeline.core.filings import GROUNDS, SCORE_LEVELS
from pipeline.core.terms import tag_of
from pipeline.core.vocabulary import Reading
from pipeline.index import relations
from pipeline.index.attributes import Attribute
from pipeline.index.filters import Filter, WithoutSeen
from pipeline.index.forest import lineage
from pipeline.index.looks import can_describe, look_alikes
from pipeline.index.matching import called
from pipeline.index.outline import VisibleTree
from pipeline.index.results import Edge, Filing, Node, Status, TagEntry, Tally
from pipeline.index.selection import Selection
from pipeline.index.similar import similar_rows
from pipeline.index.snapshot import FACETS
from pipeline.index.storage import Array


class Catalogue:
    """A concept is named by any of its terms. One that this audience may not know of is like one that never was."""

    def __init__(self, outline: VisibleTree) -> None:
        self.outline = outline

    def select(self, filters: Iterable[Filter] = ()) -> Selection:
        """The photos for which all the filters hold."""
        filters = tuple(filters)
        outline = self.outline.without_seen if WithoutSeen() in filters else self.outline
        return Selection(outline, outline.photos).narrow(*filters)

    @property
    def without_seen(self) -> Catalogue:
        return Catalogue(self.outline.without_seen) if self.outline.snapshot.sightings else self

    @property
    def can_describe(self) -> bool:
        return can_describe(self.outline.snapshot)

    def concept(self, term: str) -> Node | None:
        concept = self.outline.find(term)
        return None if concept is None else self.outline.node(concept)

    def concepts(self) -> Iterator[Node]:
        return map(self.outline.node, self.outline.exists.nonzero()[0].tolist())

    def lookup(self, phrase: str) -> list[Node]:
        """The concepts, offered or not, that have this tag, label or alias, or else its plural; the likeliest first."""
        return list(map(self.outline.node, called(self.outline, phrase)))

    def size(self, term: str) -> int:
        """Its photos, with those of its descendants."""
        concept = self.outline.find(term)
        return 0 if concept is None else self.outline.photos.intersection_cardinality(self.outline.sets.rows(concept))

    def sizes(self, terms: Sequence[str]) -> Array:
        """For ranking very many at once: like `size`, but a photo counts once for each of its terms down there."""
        outline, numbers = self.outline, self.outline.concepts.find_all(terms)
        by_term = outline.sets.bounds[outline.concepts.concept_of] * outline.known
        return np.append(by_term, 0)[numbers]

    def branch_terms(self, term: str) -> pa.Array:
        """The terms of a concept and of all its descendants, in any facet."""
        concept = self.outline.find(term)
        numbers = np.empty(0, np.int32) if concept is None else self.outline.terms_under(concept)
        return self.outline.concepts.all_terms.take(numbers)

    def path(self, term: str, facet: Facet) -> list[Node]:
        """Its ancestors as shown, from the root down."""
        concept = self.outline.find(term)
        above = [] if concept is None else list(lineage(self.outline.parents[FACETS.index(facet)], concept))
        return [self.outline.node(ancestor) for ancestor in above[:0:-1]]

    def parent(self, term: str, facet: Facet) -> Node | None:
        """As shown: it may be a shelf, and is never hidden."""
        path = self.path(term, facet)
        return path[-1] if path else None

    def children(self, term: str | None, facet: Facet | None) -> list[Node]:
        """All that are offered, alphabetically, with or without photos. No term: the roots. No facet: More tags."""
        parent = -1 if term is None else self.outline.find(term)
        children = [] if parent is None else self.outline.children(facet, parent).tolist()
        return sorted(map(self.outline.node, children), key=lambda node: node.label.casefold())

    def is_under(self, term: str, ancestor: str, facet: Facet | None = None) -> bool:
        """Whether it is that concept or a descendant, hidden or not, in this facet or in any."""
        concept, above = self.outline.find(term), self.outline.find(ancestor)
        forests = [forest for one, forest in zip(FACETS, self.outline.forests, strict=True) if facet in (one, None)]
        if concept is None or above is None:
            return False
        return any(above in lineage(forest, concept) for forest in forests)

    def links(self) -> Iterator[tuple[Node | None, Node, Facet]]:
        """The trees as shown: each offered concept after its parent, or None, in each facet that it stands in."""
        outline = self.outline
        for facet, parents, stands in zip(FACETS, outline.parents, outline.stands, strict=True):
            for child in (outline.offered & stands).nonzero()[0].tolist():
                parent = parents.item(child)
                yield outline.node(parent) if parent >= 0 else None, outline.node(child), facet

    def relations(self, child: str | None = None) -> Iterator[Edge]:
        """Those that were learned or ruled on, shown or not: all, or those of one child."""
        if child is None:
            return relations.edges(self.outline)
        concept = self.outline.find(child)
        return iter(()) if concept is None else relations.edges(self.outline, concept)

    def status(self, parent: str, child: str, facet: Facet) -> Status | None:
        """None if the relation was neither learned nor ruled on."""
        above, below = self.outline.find(parent), self.outline.find(child)
        if above is None or below is None:
            return None
        standing = self.outline.links.standings(below).get((below, above, FACETS.index(facet)))
        return standing.status if standing else None

    def terms(self, term: str) -> list[str]:
        return list(map(self.outline.concepts.term, self._terms(term)))

    def category_is_decided(self, term: str) -> bool:
        return self.outline.find(term) in self.outline.concepts.recategorised

    def spellings(self, term: str) -> list[Tally]:
        """Its tags as typed, the commonest first."""
        outline, counts = self.outline, Counter[str]()
        for number in self._tags(term):
            counts[outline.snapshot.spellings.text(number)] += outline.photos.intersection_cardinality(
                outline.term_rows(number)
            )
        return [Tally(spelling, count) for spelling, count in counts.most_common() if count]

    def reading(self, term: str) -> Reading | None:
        """Of the term's own tag, or else of the concept's commonest."""
        own, carried = self.outline.concepts.find(term), self.outline.carried
        tags = sorted(self._tags(term), key=lambda number: (number != own, -carried[number]))
        return next(filter(None, map(self.outline.concepts.reading, tags)), None)

    def tag_entries(self) -> Iterator[TagEntry]:
        """One for each distinct tag."""
        outline, concepts = self.outline, self.outline.concepts
        for number in outline.carried.nonzero()[0].tolist():
            if concepts.term(number).startswith("tag:"):
                spelling, node = outline.snapshot.spellings.text(number), outline.node(concepts.concept_of.item(number))
                yield TagEntry(spelling, outline.carried.item(number), node, concepts.reading(number))

    def filings(self, photo_id: int) -> list[Filing]:
        """The concepts that a photo is directly in, offered or not."""
        outline, snapshot, (_, entries) = self.outline, self.outline.snapshot, self._standing([photo_id])
        tags: dict[int, list[str | None]] = {}
        best: dict[int, tuple[int, int]] = {}
        columns = (
            lists.items[entries].tolist() for lists in (snapshot.filed, snapshot.scores, snapshot.filing_grounds)
        )
        for term, score, ground in zip(*columns, strict=True):
            concept = outline.concepts.concept_of.item(term)
            tags.setdefault(concept, []).append(tag_of(outline.concepts.term(term)))
            if concept not in best or score > best[concept][0]:
                best[concept] = score, ground
        return [
            Filing(outline.node(concept), tuple(filter(None, tags[concept])), score / SCORE_LEVELS, GROUNDS[ground])
            for concept, (score, ground) in best.items()
        ]

    def concepts_of(self, photo_ids: Sequence[int]) -> list[list[Node]]:
        """For each photo, the offered concepts of its `filings`."""
        outline, (photos, entries) = self.outline, self._standing(photo_ids)
        concepts = outline.concepts.concept_of.take(outline.snapshot.filed.items.take(entries))
        kept = outline.offered.take(concepts)
        ends, numbers = photos[kept].searchsorted(np.arange(len(photo_ids) + 1)).tolist(), concepts[kept].tolist()
        return [outline.nodes(list(dict.fromkeys(numbers[start:stop]))) for start, stop in pairwise(ends)]

    def values_of(self, photo_id: int, attribute: Attribute) -> list[str]:
        """A photo's values, if this audience may see them."""
        row, values = self._row(photo_id), self.outline.snapshot.values[attribute]
        if row is None or not len(values) or attribute in self.outline.withheld:
            return []
        return list(map(values.texts.text, values.of_row(row)))

    def values_called(self, attribute: Attribute, name: str) -> list[str]:
        """Those with photos that have this name, whatever its case, accents and spaces."""
        values = self.outline.snapshot.values[attribute]
        found = map(values.texts.text, values.names.exact(name)) if len(values) else ()
        return [value for value in found if self.outline.photos.intersect(self.outline.value_rows(attribute, value))]

    def similar(self, photo_id: int, limit: int = 12) -> list[int]:
        """The keys of the photos that look most like this one, then of those that share its most telling concepts."""
        outline, row = self.outline, self._row(photo_id)
        if row is None:
            return []
        rows = look_alikes(outline.snapshot, outline.photos, row, limit)
        if len(rows) < limit:
            rows = list(dict.fromkeys([*rows, *similar_rows(outline, row, limit).tolist()]))[:limit]
        return outline.snapshot.ids[rows].tolist()

    def _standing(self, photo_ids: Sequence[int]) -> tuple[Array, Array]:
        """The filings that no moderator has undone: which of these photos each is of, and its place in `filed`."""
        snapshot, unfiled = self.outline.snapshot, self.outline.sets.unfiled
        rows = snapshot.row_of.find_all(np.array([pk if 0 <= pk < 2**63 else -1 for pk in photo_ids], np.int64))
        here = np.flatnonzero([row >= 0 and row in self.outline.photos for row in rows.tolist()])
        entries, lengths = snapshot.filed.positions(rows.take(here))
        photos = here.repeat(lengths)
        if not unfiled.by_term:
            return photos, entries
        kept = unfiled.standing(rows.take(photos), snapshot.filed.items.take(entries))
        return photos[kept], entries[kept]

    def _row(self, photo_id: int) -> int | None:
        row = self.outline.snapshot.row_of.find(photo_id) if 0 <= photo_id < 2**63 else None
        return row if row is not None and row in self.outline.photos else None

    def _terms(self, term: str) -> list[int]:
        concept = self.outline.find(term)
        return [] if concept is None else self.outline.terms(concept)

    def _tags(self, term: str) -> list[int]:
        outline = self.outline
        return [
            number for number in self._terms(term) if outline.carried[number] and tag_of(outline.concepts.term(number))
        ]
