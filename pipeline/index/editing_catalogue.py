"""What moderators ask of a catalogue, and visitors never do."""

from collections.abc import Iterable

import numpy as np

from pipeline.core.categories import Category, Facet
from pipeline.index import at_stake
from pipeline.index.bitmaps import NOTHING
from pipeline.index.catalogue import Catalogue
from pipeline.index.forest import lineage
from pipeline.index.results import Node
from pipeline.index.selection import Selection
from pipeline.index.snapshot import CATEGORIES, FACETS


class EditingCatalogue(Catalogue):
    def own_terms(self, term: str) -> list[str]:
        """Without those that decisions merged into the concept. The commonest first."""
        outline = self.outline
        if (concept := outline.find(term)) is None:
            return []
        known = [number for number in outline.concepts.own_members(concept) if outline.known[number]]
        return [outline.concepts.term(number) for number in sorted(known, key=lambda number: -outline.carried[number])]

    def lineage(self, term: str, facet: Facet) -> list[Node]:
        """The concept, then its ancestors, hidden or not."""
        outline, concept = self.outline, self.outline.find(term)
        line = () if concept is None else lineage(outline.forests[FACETS.index(facet)], concept)
        return [outline.node(one) for one in line]

    def shelf(self, category: Category | None) -> Node | None:
        """The concept that lists those of this category which have no parent."""
        shelf = self.outline.links.shelves.item(CATEGORIES.index(category))
        return self.outline.node(shelf) if shelf >= 0 and self.outline.exists[shelf] else None

    def headings(self) -> list[Node]:
        """Those that moderators have added."""
        concepts = self.outline.concepts
        return [self.outline.node(concept) for concept in np.unique(concepts.concept_of[concepts.headings]).tolist()]

    def completions(self, text: str, limit: int) -> list[Node]:
        """Concepts with a word that starts so, with or without photos: moderators' headings, then the largest."""
        outline, concepts = self.outline, self.outline.concepts
        found = outline.named(lambda names: names.starting(text))
        order = np.lexsort((-outline.sets.bounds[found], ~np.isin(found, concepts.concept_of[concepts.headings])))
        return [outline.node(concept) for concept in found[order[:limit]].tolist()]

    def filed_as(self, term: str) -> Selection:
        """The photos of this one spelling."""
        outline, number = self.outline, self.outline.concepts.find(term)
        return Selection(outline, NOTHING if number is None else outline.term_rows(number) & outline.photos)

    def has_photo(self, photo_id: int) -> bool:
        return self._row(photo_id) is not None

    def among(self, term: str, photo_ids: Iterable[int]) -> list[int]:
        """Those of these photos that are under the concept, each once."""
        concept = self.outline.find(term)
        under = NOTHING if concept is None else self.outline.sets.rows(concept)
        return [key for key in dict.fromkeys(photo_ids) if (row := self._row(key)) is not None and row in under]

    def least_sure(self, term: str, below: float, limit: int) -> dict[int, float]:
        """The scores of the concept's photos that score less than this there, by key, the lowest first."""
        if (concept := self.outline.find(term)) is None:
            return {}
        rows, scores = at_stake.least_sure(self.outline, concept, below, limit)
        return dict(zip(self.outline.snapshot.ids[rows].tolist(), scores.tolist(), strict=True))

    def brought_by(self, term: str, parent: str) -> float:
        """About how many photos the parent would gain with the concept under it, or lose without."""
        number, above = self.outline.concepts.find(term), self.outline.find(parent)
        return 0 if number is None or above is None else at_stake.brought_by(self.outline, number, above)
