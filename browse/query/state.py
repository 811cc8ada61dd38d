"""A query: the filters and the way of showing them, all of which a URL holds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self
from urllib.parse import quote_plus

from browse.query.addresses import Pairs, written
from pipeline.core.categories import Facet
from pipeline.index.filters import Filter
from pipeline.index.results import Order


class View(StrEnum):
    GRID = "grid"
    MAP = "map"


@dataclass(frozen=True)
class Query:
    filters: tuple[Filter, ...] = ()
    sort: Order = Order.RELEVANCE
    view: View = View.GRID
    group: Facet | None = None

    def having(self, filters: Iterable[Filter]) -> Self:
        return replace(self, filters=tuple(dict.fromkeys(filters)))

    def without(self, dropped: Filter) -> Self:
        return self.having(kept for kept in self.filters if kept != dropped)

    def replacing(self, old: Filter, new: Filter) -> Self:
        return self.having(new if kept == old else kept for kept in self.filters)

    def pairs(self) -> Pairs:
        """Its URL parameters, less those at their defaults."""
        shown = [("sort", self.sort, Query.sort), ("view", self.view, Query.view), ("group", self.group, None)]
        filters = [pair for each in self.filters for pair in written(each)]
        return filters + [(name, str(value)) for name, value, default in shown if value != default]

    def string(self, **extra: object) -> str:
        """With those of the `extra` parameters that have a value."""
        return query_string(self.pairs() + [(name, str(value)) for name, value in extra.items() if value])


def query_string(pairs: Pairs) -> str:
    """Colons and commas stay as they are, so that an address can be read."""
    return "?" + "&".join(f"{name}={quote_plus(value, safe=':,')}" for name, value in pairs) if pairs else ""
