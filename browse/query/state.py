"""A query: the filters and the way of showing them, all of which a URL holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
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
        return type(self)(tuple(dict.fromkeys(filters)), self.sort, self.view, self.group)

    def without(self, dropped: Filter) -> Self:
        return self.having(kept for kept in self.filters if kept != dropped)

    def replacing(self, old: Filter, new: Filter) -> Self:
        return self.having(new if kept == old else kept for kept in self.filters)

    def pairs(self) -> Pairs:
        """Its URL parameters, less those at their defaults."""
        return [pair for each in self.filters for pair in written(each)] + list(self._display())

    def string(self, **extra: object) -> str:
        """With those of the `extra` parameters that have a value."""
        others = [*self._display(), *((name, str(value)) for name, value in extra.items() if value)]
        parts = [*map(_filter_string, self.filters), *map(_pair_string, others)]
        return "?" + "&".join(parts) if parts else ""

    def url_with(self, path: str) -> Callable[[Filter], str]:
        """A function from one more filter to the URL, for the many links that differ only in that."""
        before = "".join(f"{_filter_string(each)}&" for each in self.filters)
        after = "".join(f"&{_pair_string(pair)}" for pair in self._display())
        return lambda added: f"{path}?{before}{_filter_string(added)}{after}"

    def _display(self) -> tuple[tuple[str, str], ...]:
        return _display_pairs(self.sort, self.view, self.group)


@cache
def _display_pairs(sort: Order, view: View, group: Facet | None) -> tuple[tuple[str, str], ...]:
    shown = (("sort", sort, Query.sort), ("view", view, Query.view), ("group", group, None))
    return tuple((name, str(value)) for name, value, default in shown if value != default)


def query_string(pairs: Pairs) -> str:
    return "?" + "&".join(map(_pair_string, pairs)) if pairs else ""


@lru_cache(maxsize=8192)
def _filter_string(one: Filter) -> str:
    return "&".join(map(_pair_string, written(one)))


@lru_cache(maxsize=1024)
def _pair_string(pair: tuple[str, str]) -> str:
    """Colons and commas stay as they are, so that an address can be read."""
    return f"{pair[0]}={quote_plus(pair[1], safe=':,')}"
