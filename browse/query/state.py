"""A query: the filters and the way of showing them, all of which a URL holds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self
from urllib.parse import quote_plus

from browse.query.notation import OR, terms_of, write_area, write_date
from pipeline.core.categories import Facet
from pipeline.index.filters import AnyOf, Area, Dates, Filter, Lacking, License, Not, Owner, Tagged, Under, Words
from pipeline.index.results import Order

Pairs = list[tuple[str, str]]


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
        filters = [pair for each in self.filters for pair in _written(each)]
        return filters + [(name, str(value)) for name, value, default in shown if value != default]

    def string(self, **extra: object) -> str:
        """With those of the `extra` parameters that have a value."""
        return query_string(self.pairs() + [(name, str(value)) for name, value in extra.items() if value])


def query_string(pairs: Pairs) -> str:
    """Colons and commas stay as they are, so that an address can be read."""
    return "?" + "&".join(f"{name}={quote_plus(value, safe=':,')}" for name, value in pairs) if pairs else ""


def _written(written: Filter) -> Pairs:
    match written:
        case Under() | AnyOf():
            return [("in", OR.join(terms_of(written)))]
        case Not(Under(term)):
            return [("not", term)]
        case Tagged(text):
            return [("tag", text)]
        case Words(text):
            return [("text", text)]
        case Not(Words(text)):
            return [("not_text", text)]
        case Dates(start, end):
            return [(name, write_date(day)) for name, day in (("from", start), ("to", end)) if day]
        case Area():
            return [("area", write_area(written))]
        case Owner(name):
            return [("owner", name)]
        case License(name):
            return [("license", name)]
        case Lacking():
            return [("missing", written.value)]
    raise TypeError(f"{written} has no URL parameter")
