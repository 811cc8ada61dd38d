"""The trees of What, Where and When, and the flat lists beside them, counted within a selection."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from browse.query.attribute_values import IS_REJECTED, MOST_STARS, is_within, rated, value_label
from browse.query.logic import any_of
from browse.query.narrowing import concepts_in, step_for, without_branch
from browse.query.notation import concept_filters
from browse.results.branches import children
from browse.visit import Visit
from pipeline.core.categories import Facet
from pipeline.index import results
from pipeline.index.attributes import Attribute
from pipeline.index.filters import Filter, Has, Lacking, Not, Under

# A value with this share of its facet's photos tells little by itself, so it opens to show its children.
_DOMINANT = 0.8
LACKING_LABELS = {Lacking.DATE: _("Undated"), Lacking.PLACE: _("No place"), Lacking.TAGS: _("Untagged")}


class Panel(StrEnum):
    WHAT = "what"
    WHERE = "where"
    WHEN = "when"
    TAGS = "tags"
    OWNER = "owner"
    LICENSE = "license"
    ALBUM = "album"
    FOLDER = "folder"
    PERSON = "person"
    RATING = "rating"
    FAVOURITE = "favourite"
    CAMERA = "camera"
    LENS = "lens"
    MISSING = "missing"

    @cached_property
    def facet(self) -> Facet | None:
        return Facet(self.value) if self.value in list(Facet) else None

    @cached_property
    def attribute(self) -> Attribute | None:
        return Attribute(self.value) if self.value in list(Attribute) else None


class Value(Struct, kw_only=True):
    """Fetching an unselected value's `url` gives exactly its `count`; a selected one's `url` drops it."""

    label: str
    count: int
    selected: bool
    url: str
    children: list[Value] = []
    term: str | None = None
    expandable: bool = False
    more: bool = False
    exclude_url: str | None = None


class Branch(Struct):
    """Some of a branch's values, and whether it has `more`."""

    values: list[Value]
    more: bool


Opened = Mapping[tuple[Panel, str], int]
"""How many children to show below a term, or below "" for the roots, where that is not the usual width."""


class Facets:
    """The way to each selected concept is open, and other branches are read only when asked for."""

    def __init__(self, visit: Visit, width: int, opened: Opened | None = None, *, home_only: bool = False) -> None:
        """With `home_only`, the way to a concept that stands in two facets opens in just the first."""
        self._visit, self._width, self._opened = visit, width, opened or {}
        self._url_with, catalogue = visit.url_with(visit.query), visit.catalogue
        chosen = [(concept, step) for step in visit.query.filters for concept in concepts_in(catalogue, step)]
        self._steps = {concept.id: step for concept, step in chosen}
        self._on_the_way: dict[tuple[Facet | None, str], dict[str, results.Node]] = {}
        for concept, _step in chosen:
            for facet in (concept.facets[: 1 if home_only else None] or (None,)) if concept.offered else ():
                way = [*(catalogue.path(concept.id, facet) if facet else ()), concept]
                for parent, child in zip(["", *(node.id for node in way)], way, strict=False):
                    self._on_the_way.setdefault((facet, parent), {})[child.id] = child

    def branch(self, panel: Panel, parent: str = "", search: str = "") -> Branch:
        selection = self._visit.selection
        # A level that only leads to a selected concept takes less room.
        usual = self._width // 2 + 1 if panel.facet and (panel.facet, parent) in self._on_the_way else self._width
        limit = self._opened.get((panel, parent), usual)
        if not limit:
            return Branch([], more=False)
        match panel:
            case Panel.FOLDER:
                return self._folders(parent, limit, search)
            case Panel.RATING:
                return self._ratings()
            case Panel.MISSING:
                counted = [(str(label), selection.count_of(lack), lack) for lack, label in LACKING_LABELS.items()]
                return Branch([self._flat(*each) for each in counted if each[1]], more=False)
            case _ if attribute := panel.attribute:
                tallies = selection.values(attribute, limit, search)
                steps = [(Has(attribute, tally.name), tally.count) for tally in tallies.values]
                return Branch([self._flat(value_label(step), count, step) for step, count in steps], tallies.more)
        if search:
            top = selection.branch(panel.facet, parent or None, limit=limit, search=search)
            return Branch(
                [
                    self._value(panel, found, self._url_below(panel, found.concept.id), opens=False)
                    for found in top.values
                ],
                top.more,
            )
        return self._with_the_way(panel, parent, children(self._visit, panel.facet, parent or None, limit))

    def _with_the_way(self, panel: Panel, parent: str, top: results.Top[results.ConceptCount]) -> Branch:
        way = self._on_the_way.get((panel.facet, parent), {})
        listed = {found.concept.id: found for found in top.values}
        for term, concept in way.items():
            if term not in listed and (count := self._visit.selection.count_of(Under(term))):
                listed[term] = results.ConceptCount(concept, count, expandable=panel.facet is not None)
        enough = _DOMINANT * sum(found.count for found in top.values)
        opening = way.keys() or {found.concept.id for found in top.values if found.count >= enough}
        url_of = self._url_below(panel, parent)
        values = [self._value(panel, found, url_of, opens=term in opening) for term, found in listed.items()]
        return Branch(values, top.more)

    def _url_below(self, panel: Panel, term: str) -> Callable[[Filter], str]:
        """For choosing the concepts at or below this one."""
        visit = self._visit
        if not (term and self._steps):
            return self._url_with
        return visit.url_with(without_branch(visit.catalogue, visit.query, term, panel.facet))

    def _value(
        self, panel: Panel, found: results.ConceptCount, url_of: Callable[[Filter], str], *, opens: bool
    ) -> Value:
        term, step = found.concept.id, step_for(found.concept, panel.facet)
        selected = term in self._steps
        value = Value(
            label=found.concept.label,
            count=found.count,
            selected=selected,
            url=self._url_without(term) if selected else url_of(step),
            term=term,
            expandable=found.expandable,
        )
        if not selected and found.count < self._visit.selection.count:
            value.exclude_url = self._url_with(Not(step))
        if found.expandable and self._opened.get((panel, term), opens):
            below = self.branch(panel, term)
            value.children, value.more, value.expandable = below.values, below.more, bool(below.values)
        return value

    def _url_without(self, term: str) -> str:
        visit, step = self._visit, self._steps[term]
        others = [
            each for each in concept_filters(step) if (one := visit.catalogue.concept(each.term)) and one.id != term
        ]
        return visit.url(visit.query.replacing(step, any_of(others)) if others else visit.query.without(step))

    def _folders(self, parent: str, limit: int, search: str = "") -> Branch:
        """A folder opens by itself if it leads to a chosen one, or if it is the only one."""
        selection, chosen = self._visit.selection, self._visit.query.filters
        top = selection.values(Attribute.FOLDER, limit, search, parent)
        values = []
        for tally in top.values:
            step = Has(Attribute.FOLDER, tally.name)
            value = self._flat(tally.name if search else tally.name.rpartition("/")[2], tally.count, step)
            value.term = tally.name
            value.expandable = bool(selection.values(Attribute.FOLDER, 1, parent=tally.name).values)
            opens = len(top.values) == 1 or any(each == step or is_within(each, step) for each in chosen)
            if value.expandable and not search and self._opened.get((Panel.FOLDER, tally.name), opens):
                below = self.branch(Panel.FOLDER, tally.name)
                value.children, value.more = below.values, below.more
            values.append(value)
        return Branch(values, top.more)

    def _ratings(self) -> Branch:
        """Each row holds the higher ratings too, as in Lightroom."""
        selection = self._visit.selection
        given = {tally.name for tally in selection.values(Attribute.RATING, MOST_STARS + 1).values}
        steps = [
            rated(stars)
            for stars in range(MOST_STARS, 0, -1)
            if str(stars) in given or (given and rated(stars) in self._visit.query.filters)
        ]
        steps += [IS_REJECTED] if IS_REJECTED.value in given else []
        return Branch([self._flat(value_label(step), selection.count_of(step), step) for step in steps], more=False)

    def _flat(self, label: str, count: int, step: Filter) -> Value:
        visit = self._visit
        selected = step in visit.query.filters
        url = visit.url(visit.query.without(step)) if selected else visit.narrowed_url(step)
        exclude_url = self._url_with(Not(step)) if not selected and count < visit.selection.count else None
        return Value(label=label, count=count, selected=selected, url=url, exclude_url=exclude_url)
