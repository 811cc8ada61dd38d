"""The library at a glance."""

from msgspec import Struct

from browse.results.groups import Group, main_groups
from browse.results.spread import placed
from browse.tiles import Tile
from browse.visit import Visit
from pipeline.categories import Facet
from pipeline.index.results import Order

_PHOTOS = 24


class Overview(Struct):
    """The main branches of each facet, and a mix of photos. `placed` counts the photos that have a position."""

    count: int
    placed: int
    simulated: bool
    what: list[Group]
    where: list[Group]
    when: list[Group]
    photos: list[Tile]


def overview(visit: Visit) -> Overview:
    shown: set[int] = set()
    what, where, when = (main_groups(visit, facet, shown) for facet in Facet)
    mix = visit.selection.page(Order.RELEVANCE, None, _PHOTOS).ids
    photos = visit.tiles(mix)
    return Overview(visit.selection.count, placed(visit), visit.simulated, what, where, when, photos)
