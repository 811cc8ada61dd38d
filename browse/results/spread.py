"""Where and when a selection's photos lie: the map's clusters and the timeline's bars, each a filter."""

from functools import lru_cache

from django.utils.translation import get_language
from msgspec import Struct

from browse.query.narrowing import all_dates
from browse.query.notation import name_date, write_area
from browse.visit import Link, Visit
from pipeline.core.periods import write_date
from pipeline.index.filters import WORLD, Area, Dates
from pipeline.index.results import Unit


class Bar(Link):
    """The photos taken from `start` to `end`, inclusive."""

    start: str
    end: str


class Timeline(Struct):
    """From the first photo to the last, with the empty bars between."""

    unit: Unit
    bars: list[Bar]


class Cluster(Struct):
    """Fetching `url`, which adds `area` to the filters, gives exactly `count` photos."""

    lat: float
    lon: float
    count: int
    area: str
    url: str
    thumbnail: str | None


class Clusters(Struct):
    """`count` photos are within the bounds. With none given, `extent` is the area to show first."""

    count: int
    clusters: list[Cluster]
    extent: str | None


def timeline(visit: Visit, most_bars: int) -> Timeline:
    found = visit.selection.timeline(max_bars=most_bars)
    chosen = [step for step in visit.query.filters if isinstance(step, Dates)]
    url_of = visit.url_with(visit.query.having(step for step in visit.query.filters if step not in chosen))
    bars, language = [], get_language()
    for bar in found.bars:
        label, written = _period(bar.dates.start, language)
        url = url_of(all_dates([*chosen, bar.dates]) if chosen else bar.dates)
        bars.append(Bar(label, bar.count, url, written, written))
    return Timeline(found.unit, bars)


@lru_cache(maxsize=4096)
def _period(period: int, language: str) -> tuple[str, str]:
    return name_date(period), write_date(period)


def clusters(visit: Visit, bounds: Area, across: int) -> Clusters:
    found = visit.selection.clusters(bounds, across=across)
    covers = visit.tiles(cluster.photo for cluster in found)
    thumbnails = {tile.id: tile.thumbnail for tile in covers}
    return Clusters(
        visit.selection.count_of(bounds),
        [
            Cluster(
                cluster.lat,
                cluster.lon,
                cluster.count,
                write_area(cluster.area),
                visit.narrowed_url(cluster.area),
                thumbnails.get(cluster.photo),
            )
            for cluster in found
        ],
        extent(visit) if bounds == WORLD else None,
    )


def placed(visit: Visit) -> int:
    """How many of the photos have a position."""
    return visit.selection.count_of(WORLD)


def extent(visit: Visit) -> str | None:
    area = visit.selection.extent()
    return write_area(area) if area else None
