"""Saved selections with their photos of today."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext as _

from browse.query.logic import leaves
from browse.query.parameters import Displayed
from browse.query.state import Query
from browse.tiles import Tile
from browse.visit import Link, Visit
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Has
from pipeline.index.results import Order
from pipeline.library import serving
from pipeline.models import SavedSelection


class Saved(Link):
    """A saved selection. `photos` has its cover, if it has any photo."""

    id: int
    on_front_page: bool
    photos: list[Tile]


def front_page(visit: Visit) -> list[Saved]:
    """Those in which this visitor finds photos, and which name nothing that is withheld from them."""
    chosen = SavedSelection.objects.filter(on_front_page=True)
    listed = shown(visit, (saved for saved in chosen if not _names_withheld(visit.catalogue, saved)))
    return [saved for saved in listed if saved.count]


def why_visitors_miss(saved: SavedSelection) -> str:
    """For the admin who put it on the front page. Empty if they see it there."""
    catalogue = serving.current().tree.catalogue(admin=False)
    if _names_withheld(catalogue, saved):
        return _("Visitors do not see it: it names a folder or a person, and the settings keep those for admins.")
    if not catalogue.select(_query(saved.query).filters).count:
        return _("Visitors do not see it until it finds a photo for them.")
    return ""


def shown(visit: Visit, selections: Iterable[SavedSelection]) -> list[Saved]:
    found = []
    for saved in selections:
        query = _query(saved.query)
        selection = visit.catalogue.select(query.filters)
        url = visit.url(Query(query.filters, query.sort) if visit.origin else query)
        cover = visit.tiles(selection.page(Order.RELEVANCE, size=1).ids)
        found.append(Saved(saved.name, selection.count, url, saved.pk, saved.on_front_page, cover))
    return found


def _names_withheld(catalogue: Catalogue, saved: SavedSelection) -> bool:
    asked = (leaf for step in _query(saved.query).filters for leaf in leaves(step))
    return any(isinstance(leaf, Has) and leaf.attribute in catalogue.outline.withheld for leaf in asked)


@lru_cache(maxsize=256)
def _query(address: str) -> Query:
    given = Displayed.of_address(address, "query")
    return Query(tuple(given["filters"]), given["sort"], given["view"], given["group"])
