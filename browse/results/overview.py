"""The library at a glance."""

from msgspec import Struct

from browse.results.groups import Group, pictured
from browse.results.main_branches import main_values, telling_children
from browse.results.spread import placed
from browse.saved.showing import Saved, front_page
from browse.tiles import Tile
from browse.visit import Visit
from pipeline.core.categories import Facet
from pipeline.index.results import Order

_PHOTOS = 24
_EXAMPLES = 3
_NOTABLE = 0.02  # an example's least share of its parent's photos


class Overview(Struct):
    """The main branches of each facet, and a mix of photos. `placed` counts the photos that have a position."""

    count: int
    placed: int
    simulated: bool
    what: list[Group]
    where: list[Group]
    when: list[Group]
    photos: list[Tile]
    saved: list[Saved]


def overview(visit: Visit) -> Overview:
    shown: set[int] = set()
    what, where, when = (_main_groups(visit, facet, shown) for facet in Facet)
    mix = visit.selection.page(Order.RELEVANCE, None, _PHOTOS).ids
    photos = visit.tiles(mix)
    return Overview(visit.selection.count, placed(visit), visit.simulated, what, where, when, photos, front_page(visit))


def _main_groups(visit: Visit, facet: Facet, shown: set[int]) -> list[Group]:
    """The main branches, each with one picture: if there is a choice, one that is not yet among those `shown`."""
    found = pictured(visit, facet, main_values(visit, facet), photos=4)
    for group in reversed(found):
        group.photos = sorted(group.photos, key=lambda tile: (not tile.thumbnail, tile.id in shown))[:1]
        shown.update(tile.id for tile in group.photos)
        largest = telling_children(visit, facet, group.term, _EXAMPLES)
        group.examples = [child.concept.label for child in largest if child.count >= _NOTABLE * group.count]
    return found
