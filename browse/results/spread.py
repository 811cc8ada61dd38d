"""Where and when a selection's photos lie: the map's clusters and the timeline's bars, each a filter."""

from calendar import monthrange
from datetime import date

from msgspec import Struct

from browse.query.notation import date_parts, name_dates, write_area, write_date
from browse.visit import Link, Visit
from pipeline.index.filters import WORLD, Area, Dates
from pipeline.index.results import DateCounts, Unit


class Bar(Link):
    """The photos taken from `start` to `end`, inclusive."""

    start: str
    end: str


class VaguerPhotos(Struct):
    """Photos of which only the year or the month is known. `start` and `end` are in the bars' unit."""

    start: str
    end: str
    count: int


class Timeline(Struct):
    """From the first photo to the last, with the empty bars between.

    `vaguer` photos are in no bar, but in any range of bars that covers their year or month.
    """

    unit: Unit
    bars: list[Bar]
    vaguer: list[VaguerPhotos]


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
    bars = [
        Bar(
            name_dates(bar.dates),
            bar.count,
            visit.narrowed_url(bar.dates),
            write_date(bar.dates.start),
            write_date(bar.dates.end),
        )
        for bar in found.bars
    ]
    return Timeline(found.unit, bars, _vaguer(visit, found))


def _vaguer(visit: Visit, found: DateCounts) -> list[VaguerPhotos]:
    counted = {bar.dates.start: bar.count for bar in found.bars}
    if found.unit == Unit.YEAR or sum(counted.values()) == visit.selection.count_of(Dates()):
        return []
    vaguer = []
    for length in (100, 10_000) if found.unit == Unit.DAY else (10_000,):
        parts, counted = counted, {}
        for period in sorted({part - part % length for part in parts}):
            counted[period] = visit.selection.count_of(Dates(period, period))
            if more := counted[period] - sum(count for part, count in parts.items() if 0 <= part - period < length):
                vaguer.append(VaguerPhotos(*_first_and_last(period, found.unit), more))
    return vaguer


def _first_and_last(period: int, unit: Unit) -> tuple[str, str]:
    year, month, _ = date_parts(period)
    first, last = date(year, month or 1, 1), date(year, month or 12, monthrange(year, month or 12)[1])
    length = len("yyyy-mm" if unit == Unit.MONTH else "yyyy-mm-dd")
    return first.isoformat()[:length], last.isoformat()[:length]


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
