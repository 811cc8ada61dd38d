"""The tools above a selection's photos: the choice of view, grouping and order, and the downloads."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from browse.api.download import MOST_PHOTOS
from browse.query.addresses import Pairs
from browse.query.state import Query, View
from browse.results.spread import placed
from browse.visit import Visit
from pipeline.core.categories import Facet
from pipeline.index.filters import Dates
from pipeline.index.results import Order


class Option(NamedTuple):
    label: str
    url: str
    current: bool


class Menu(NamedTuple):
    icon: str
    label: str
    options: list[Option]


@dataclass(frozen=True)
class Tools:
    views: dict[View, Option]
    menus: list[Menu]
    placed: int
    undated_pairs: Pairs  # what the Dates form sends along


def tools(visit: Visit) -> Tools:
    query, labels = visit.query, _labels(get_language())

    def options(field: str) -> dict[Any, Option]:
        return {
            value: Option(label, visit.url(replace(query, **{field: value})), getattr(query, field) == value)
            for value, label in labels[field].items()
        }

    menus = [
        Menu("groups", _("Group"), list(options("group").values())),
        Menu("sort", _("Sort"), list(options("sort").values())),
    ]
    if visit.selection.count <= MOST_PHOTOS:
        plain, path = Query(query.filters), visit.path("api:download")
        lists = [Option(label, visit.url(plain, path, type=kind), False) for kind, label in labels["type"].items()]
        menus.append(Menu("download", _("Download"), lists))
    return Tools(options("view"), menus, placed(visit), query.without(chosen_dates(query)).pairs())


def chosen_dates(query: Query) -> Dates:
    return next((step for step in query.filters if isinstance(step, Dates)), Dates())


@cache
def _labels(language: str) -> dict[str, dict[Any, str]]:
    """Of each parameter's values."""
    return {
        "view": {View.GRID: _("Grid"), View.MAP: _("Map")},
        "group": {None: _("No groups"), Facet.WHAT: _("By what"), Facet.WHERE: _("By where"), Facet.WHEN: _("By when")},
        "sort": {Order.RELEVANCE: _("Best mix"), Order.NEWEST: _("Newest first"), Order.OLDEST: _("Oldest first")},
        "type": {"csv": _("List as CSV"), "jsonl": _("List as JSON Lines")},
    }
