"""A set of photos, and everything that a page shows about it."""

from collections.abc import Callable, Sequence

import numpy as np

from pipeline.core.categories import Facet
from pipeline.index import dates, paging, places
from pipeline.index.attributes import Attribute
from pipeline.index.bitmaps import Rows, rows_of
from pipeline.index.counting import Contenders
from pipeline.index.filters import WORLD, Area, Filter, Under
from pipeline.index.matching import match, match_all
from pipeline.index.names import Names
from pipeline.index.outline import VisibleTree
from pipeline.index.ranking import Ranking
from pipeline.index.results import AreaCount, ConceptCount, DateCounts, Order, PhotoPage, Tally, Top
from pipeline.index.snapshot import FACETS
from pipeline.index.storage import Array


class Selection:
    """Every count is exact: it is the `count` of this selection narrowed by the thing counted."""

    def __init__(self, outline: VisibleTree, rows: Rows, filters: tuple[Filter, ...] = ()) -> None:
        """`filters` are those that gave the rows, which the default order goes by."""
        self._outline, self._snapshot, self._rows, self._filters = outline, outline.snapshot, rows, filters
        self.count = len(rows)

    def narrow(self, *filters: Filter) -> Selection:
        return Selection(self._outline, match_all(self._outline, filters, self._rows), self._filters + filters)

    def excluding(self, other: Selection) -> Selection:
        return Selection(self._outline, self._rows - other._rows, self._filters)

    def count_of(self, one: Filter) -> int:
        return len(match(self._outline, one, self._rows))

    def branch(
        self, facet: Facet | None, parent: str | None = None, *, limit: int = 10, search: str = ""
    ) -> Top[ConceptCount]:
        """The parent's children that have photos here. No parent: the facet's roots. No facet: More tags.

        A search looks at every depth below the parent, for names that have a word which starts so.
        """
        outline = self._outline
        above = -1 if parent is None else outline.find(parent)
        if above is None:
            return Top([], False)
        group = outline.group(self._search(facet, above, search)) if search.strip() else outline.branch(facet, above)
        counted = group.top(self._rows, limit + 1)
        node, expandable = outline.node, outline.expandable[FACETS.index(facet or Facet.WHAT)].item
        values = [ConceptCount(node(concept), count, expandable(concept)) for concept, count in counted[:limit]]
        return Top(values, len(counted) > limit)

    def suggest(self, text: str, limit: int = 8) -> list[ConceptCount]:
        """Concepts with photos here: those called this, then those with a word that starts so, then near misses."""
        outline = self._outline
        searches: list[Callable[[Names], Array]] = [
            lambda names: np.concatenate([names.exact(text), names.inflected(text)]),
            lambda names: names.starting(text),
            lambda names: names.near(text, typos=1),
            lambda names: names.near(text, typos=2),
        ]
        counts: dict[int, int] = {}
        for search in searches:
            if len(counts) < limit:
                concepts = outline.named(search)
                counts |= outline.group(concepts[outline.offered[concepts]]).top(self._rows, limit)
        return [
            ConceptCount(outline.node(concept), count, any(parents[concept] for parents in outline.expandable))
            for concept, count in list(counts.items())[:limit]
        ]

    def values(self, attribute: Attribute, limit: int = 10, search: str = "", parent: str | None = None) -> Top[Tally]:
        """Those that photos here have. A search is for values that have a word which starts so.

        A `parent` folder leaves only the folders directly in it, or with a search all below it. "" is the top.
        """
        group, values = (
            self._outline.values(attribute, None if search.strip() else parent),
            self._snapshot.values[attribute],
        )
        if not len(group.members):
            return Top([], False)
        if search.strip():
            found = np.unique(values.names.starting(search))
            if parent:
                found = found[[values.texts.text(value).startswith(f"{parent}/") for value in found]]
            group = Contenders(group.sets, found)
        counted = group.top(self._rows, limit + 1)
        return Top([Tally(values.texts.text(value), count) for value, count in counted[:limit]], len(counted) > limit)

    def has_values(self, attribute: Attribute) -> bool:
        """The first photo nearly always tells."""
        group = self._outline.values(attribute)
        if not (self.count and len(group.members)):
            return False
        return bool(len(self._snapshot.values[attribute].of_row(self._rows.min())) or group.top(self._rows, 1))

    def owner_count(self) -> int:
        group = self._outline.values(Attribute.OWNER)
        return int(np.count_nonzero(group.counts(self._rows))) if len(group.members) else 0

    def page(self, order: Order = Order.NEWEST, cursor: str | None = None, size: int = 60) -> PhotoPage:
        """Raises `BadCursor`."""
        return paging.page(self._snapshot, self._rows, Ranking(self._outline, self._filters), order, cursor, size)

    def ids(self) -> Array:
        """The database keys of all, the newest first."""
        rows, snapshot = rows_of(self._rows), self._snapshot
        ids = snapshot.ids[rows]
        return ids[np.lexsort((ids, snapshot.age[rows]))] if snapshot.tail else ids

    def among(self, photo_ids: Sequence[int]) -> list[int]:
        """Those of these keys whose photos are here."""
        rows = self._snapshot.row_of.find_all(np.array(photo_ids, np.int64)).tolist()
        return [key for key, row in zip(photo_ids, rows, strict=True) if row >= 0 and row in self._rows]

    def covers(self, term: str, limit: int = 4) -> list[int]:
        """The keys of this concept's best few photos here, by different owners if there are any."""
        rows = match(self._outline, Under(term), self._rows)
        ranking = Ranking(self._outline, (*self._filters, Under(term)))
        return self._snapshot.ids[paging.covers(self._snapshot, rows, ranking, limit)].tolist()

    def timeline(self, max_bars: int = 120) -> DateCounts:
        return dates.timeline(self._outline, self._rows, max_bars)

    def clusters(self, view: Area = WORLD, across: int = 16) -> list[AreaCount]:
        """On a grid with between half of `across` and `across` cells along the view's longer side."""
        return places.clusters(self._snapshot, self._rows, view, across)

    def extent(self) -> Area | None:
        """Where the photos are, less the outermost 1% on each side; None if none has a position."""
        return places.extent(self._snapshot, self._rows)

    def _search(self, facet: Facet | None, parent: int, text: str) -> Array:
        outline = self._outline
        found = outline.named(lambda names: np.concatenate([names.starting(text), names.inflected(text)]))
        if facet is None:
            return found[np.isin(found, outline.branch(None, parent).members, kind="table")]
        parents = outline.parents[FACETS.index(facet)]
        found = found[outline.offered[found] & outline.stands[FACETS.index(facet)][found]]
        above = parents[found]
        while len(climbing := ((above >= 0) & (above != parent)).nonzero()[0]):
            above[climbing] = parents[above[climbing]]
        return found[above == parent]
