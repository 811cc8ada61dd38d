"""The GeoNames seed (Schmitz 5.4): the town, or else the region, that a position lies in."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category, Facet
from pipeline.core.corpus import Corpus
from pipeline.knowledge.gazetteer import Level, Place, distance_km, gazetteer, unit_vectors
from pipeline.ontology.draft import Seed, SeedPath
from pipeline.usage.arrays import commonest

NOWHERE, REMOTE = -1, -2  # no position; a position far from every town
NEIGHBOURS = 8  # towns looked at around a position
OUTSKIRTS_KM = 2
REMOTE_KM = 300
RIVAL = 1.6  # a town in another region that is less than this much further away leaves the region open
CITY_STATE = 0.6  # a town with this share of the people of a region of the same name is that region
_BATCH = 200_000


def locate(corpus: Corpus, tag_places: NDArray[Any]) -> NDArray[np.int32]:
    """Each photo's place, as an index into the gazetteer. `tag_places` has the place that each tag names, or -1."""
    places = np.full(len(corpus), NOWHERE, np.int32)
    rows = np.flatnonzero(~np.isnan(corpus.lat + corpus.lon))
    if len(rows):
        first, cell = _cells(corpus.lat[rows], corpus.lon[rows], per_degree=200)
        batches = np.array_split(rows[first], len(first) // _BATCH + 1)
        places[rows] = np.concatenate([_by_towns(corpus.lat[batch], corpus.lon[batch]) for batch in batches])[cell]
        in_country = (places[rows] == REMOTE) | (gazetteer().rows["level"][places[rows]] != Level.TOWN)
        _follow_tags(corpus, rows[in_country], tag_places, places)
    return places


def place_path(index: int) -> SeedPath:
    if index == REMOTE:
        return SeedPath([Seed("shelf:remote", "Seas and remote places")], Facet.WHERE, "geonames")
    seeds = [Seed(place.term, _label(place), Category.LOCATION, place.adjectives) for place in lineage(index)]
    return SeedPath(seeds, Facet.WHERE, "geonames")


@cache
def lineage(index: int) -> tuple[Place, ...]:
    """The place and what it lies in. Berlin the city and Berlin the state count as one."""
    place = gazetteer().place(index)
    if place.parent < 0:
        return (place,)
    above = lineage(place.parent)
    if place.name == above[0].name and place.population >= CITY_STATE * above[0].population:
        return above
    return (place, *above)


def _label(place: Place) -> str:
    """A region is told apart from the town that it is named after."""
    namesakes = (match.place for match in gazetteer().find(place.name) if match.primary)
    if place.level == Level.REGION and any(
        town.parent == place.index and town.population > place.population / 20 and lineage(town.index)[0] == town
        for town in namesakes
    ):
        return f"{place.name} Region"
    return place.name


def _cells(lat: NDArray[Any], lon: NDArray[Any], per_degree: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """One position in each grid cell that has any, and the cell of each position."""
    keys = ((lat + 90) * per_degree).astype(np.int64) << 32 | ((lon + 180) * per_degree).astype(np.int64)
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def _by_towns(lat: NDArray[Any], lon: NDArray[Any]) -> NDArray[Any]:
    """GeoNames has no borders, so a position outside towns takes what the towns around it agree on."""
    table, every = gazetteer().rows, np.arange(len(lat))
    towns, km = gazetteer().nearest_towns(lat, lon, NEIGHBOURS)
    regions = _above(towns, Level.REGION)
    areas = regions[:, 0]
    for level, wider in ((Level.REGION, Level.COUNTRY), (Level.COUNTRY, Level.CONTINENT)):
        homes = _above(towns, level)
        rivals = (km < km[:, :1] * RIVAL) & (homes != homes[:, :1])
        areas = np.where(rivals.any(axis=1), _above(areas, wider), areas)
    areas[km[:, 0] > REMOTE_KM] = REMOTE
    areas[lat < -60] = gazetteer().find("Antarctica")[0].place.index

    # A district stands for its city, and the deeper inside a town the position lies, the better that town's claim.
    while (districts := table["level"][table["parent"][towns]] == Level.TOWN).any():
        towns = np.where(districts, table["parent"][towns], towns)
    km = distance_km(unit_vectors(table["lat"][towns], table["lon"][towns]), unit_vectors(lat, lon)[:, None])
    radius = table["radius"][towns]
    claims = np.where((km <= radius + OUTSKIRTS_KM) & (regions == regions[:, :1]), km / radius, np.inf)
    best = claims.argmin(axis=1)
    return np.where(np.isfinite(claims[every, best]), towns[every, best], areas)


def _above(places: NDArray[Any], level: Level) -> NDArray[Any]:
    table = gazetteer().rows
    while (lower := table["level"][places] > level).any():
        places = np.where(lower, table["parent"][places], places)
    return places


def _follow_tags(corpus: Corpus, rows: NDArray[Any], tag_places: NDArray[Any], places: NDArray[np.int32]) -> None:
    """Far from towns, the region that photographers name there is better evidence than the nearest town's."""
    table = gazetteer().rows
    regions = np.flatnonzero((tag_places >= 0) & (table["level"][tag_places] == Level.REGION))
    naming = corpus.uses[:, regions][rows].tocoo()
    photo, region = naming.row, tag_places[regions][naming.col]
    points = unit_vectors(corpus.lat[rows[photo]], corpus.lon[rows[photo]])
    km = distance_km(points, unit_vectors(table["lat"][region], table["lon"][region]))
    possible = km < table["radius"][region] * 1.2 + 50
    photo, region = photo[possible], region[possible]

    first, cell = _cells(corpus.lat[rows], corpus.lon[rows], per_degree=5)
    public = ~corpus.private[rows[photo]]
    votes = np.unique(np.stack([cell[photo], region, corpus.owner[rows[photo]]])[:, public], axis=1)
    winners, shares = commonest(votes[0], votes[1], len(first))
    named = np.where(shares > 0.6, winners, -1)[cell]
    # Where a border runs through the cell, a photo's own tag tells the side.
    own, own_shares = commonest(photo, region, len(rows))
    named = np.where((own_shares == 1) & (shares[cell] < 0.9), own, named)
    places[rows[named >= 0]] = named[named >= 0]
