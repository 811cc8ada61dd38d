"""One request's view of the library: who is looking, at what, and where the links in the answer lead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from django.http import HttpRequest
from django.utils.translation import gettext
from msgspec import Struct
from rest_framework.exceptions import ValidationError

from accounts.permissions import is_admin
from browse.language import local_catalogue
from browse.paths import path_of
from browse.query.logic import leaves
from browse.query.narrowing import narrowed, narrowed_by_all, with_concept
from browse.query.search import Interpretation, interpret
from browse.query.state import Query
from browse.tiles import Tile, tiles
from pipeline.core.categories import Facet
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Filter, Looks
from pipeline.index.results import Node
from pipeline.index.selection import Selection
from pipeline.library import serving


class Link(Struct):
    """Fetching `url` gives exactly `count` photos."""

    label: str
    count: int
    url: str


@dataclass(frozen=True)
class Visit:
    catalogue: Catalogue
    admin: bool
    simulated: bool
    query: Query
    # The scheme and host of a visit to the API, whose links are absolute and lead to the API. Empty for pages.
    origin: str
    # The query is made of these two.
    given_filters: tuple[Filter, ...]
    search: Interpretation

    @classmethod
    def of(cls, request: HttpRequest, given: Mapping[str, Any], *, api: bool = False) -> Self:
        """`given` is what one of the `Parameters` has read."""
        served, admin = serving.current(), is_admin(request)
        catalogue = local_catalogue(request, served.tree.catalogue(admin))
        query = Query(**{name: given[name] for name in ("sort", "view", "group") if name in given})
        query = query.having(given.get("filters", ()))
        try:
            search = interpret(catalogue, given.get("q", ""))
        except ValueError as error:
            raise ValidationError({"q": [str(error)]}) from None
        searched = narrowed_by_all(catalogue, query, search.filters)
        if not catalogue.can_describe and any(
            isinstance(leaf, Looks) for one in searched.filters for leaf in leaves(one)
        ):
            raise ValidationError({"looks": [gettext("This site does not search by description.")]})
        origin = f"{request.scheme}://{request.get_host()}" if api else ""
        return cls(catalogue, admin, served.site.simulated, searched, origin, query.filters, search)

    @cached_property
    def selection(self) -> Selection:
        return self.catalogue.select(self.query.filters)

    def at(self, query: Query) -> Self:
        return replace(self, query=query)

    def path(self, name: str, *arguments: object) -> str:
        """A page and its counterpart in the API have the same name."""
        return self.origin + path_of(f"browse:api:{name}" if self.origin else f"browse:{name}", *arguments)

    @cached_property
    def _photos_path(self) -> str:
        return self.path("photos")

    def url(self, query: Query, path: str = "", **extra: object) -> str:
        """Of the photos that `query` selects, unless another path is given."""
        return (path or self._photos_path) + query.string(**extra)

    def url_with(self, query: Query) -> Callable[[Filter], str]:
        return query.url_with(self._photos_path)

    def concept_url(self, term: str) -> str:
        return self.url(Query(), self.path("concept"), term=term)

    def narrowed_url(self, added: Filter) -> str:
        return self.url(narrowed(self.catalogue, self.query, added))

    def chosen_url(self, concept: Node, facet: Facet | None) -> str:
        return self.url(with_concept(self.catalogue, self.query, concept, facet))

    def tiles(self, ids: Iterable[int]) -> list[Tile]:
        return tiles(ids, admin=self.admin, catalogue=self.catalogue, origin=self.origin)

    def link(self, label: str, query: Query) -> Link:
        return Link(label, self.catalogue.select(query.filters).count, self.url(query))
