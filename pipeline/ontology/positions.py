"""The GeoNames seed (Schmitz 5.4): the town, or else the region, that a position lies in."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category, Facet
from pipeline.core.corpus import Corpus
from pipeline.core.forks import meanwhile
from pipeline.knowledge.borders import area_terms, areas_at
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, Place, distance_km, unit_vectors
from pipeline.ontology.draft import Seed, SeedPath

NOWHERE, REMOTE = -1, -2  # no position; a position on the open sea
NEIGHBOURS = 8  # towns looked at around a position
OUTSKIRTS_KM = 2
TOWN_CENTRE_KM = 1.5  # this near to a town, it is surer than a border which is drawn to a kilometre or two
OFFSHORE_DEGREES = 1.0
CITY_STATE = 0.6  # a town with this share of the people of a region of the same name is that region
_BATCH = 200_000
_located = WeakKeyDictionary[Corpus, NDArray[np.int32]]()


def places_of(corpus: Corpus) -> NDArray[np.int32]:
    """A training asks twice: for the trees, and to file the photos. Callers must not change the answer."""
    if corpus not in _located:
        _located[corpus] = locate(corpus.lat, corpus.lon)
    return _located[corpus]


@contextmanager
def locating(corpus: Corpus) -> Iterator[None]:
    """Work out `places_of` beside the block."""
    with meanwhile(lambda: places_of(corpus)) as places:
        yield
        _located[corpus] = places()


def locate(lat: NDArray[Any], lon: NDArray[Any]) -> NDArray[np.int32]:
    """The place at each position, as an index into the gazetteer."""
    places = np.full(len(lat), NOWHERE, np.int32)
    rows = np.flatnonzero(~np.isnan(lat + lon))
    if len(rows):
        # Photos crowd into few spots, so each is looked up once, to about 200 m.
        spots, spot = np.unique(np.round(lat[rows] * 500.0) + 1j * np.round(lon[rows] * 500.0), return_inverse=True)
        batches = np.array_split(spots / 500, len(spots) // _BATCH + 1)
        places[rows] = np.concatenate([_places_at(batch.real, batch.imag) for batch in batches])[spot]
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


@cache
def _area_places() -> NDArray[Any]:
    return np.array([*(gazetteer().areas.get(term, REMOTE) for term in area_terms()), REMOTE])


def _places_at(lat: NDArray[Any], lon: NDArray[Any]) -> NDArray[Any]:
    """Borders give the country and the region. A position within a town of that region gets the town."""
    known, every = gazetteer(), np.arange(len(lat))
    table = known.rows
    areas = _area_places()[areas_at(lat, lon, OFFSHORE_DEGREES)]
    towns, km = known.nearest_towns(lat, lon, NEIGHBOURS)
    regions = known.above(towns, Level.REGION)
    # Where the borders know the country alone, its nearest town tells the region.
    at_home = known.above(towns, Level.COUNTRY) == areas[:, None]
    areas = np.where(at_home.any(axis=1), regions[every, at_home.argmax(axis=1)], areas)
    # The borders also lack the smallest islands.
    areas = np.where(km[:, 0] <= np.where(areas == REMOTE, 50, TOWN_CENTRE_KM), regions[:, 0], areas)

    # A district stands for its city, and the deeper inside a town the position lies, the better that town's claim.
    while (districts := table["level"][table["parent"][towns]] == Level.TOWN).any():
        towns = np.where(districts, table["parent"][towns], towns)
    km = distance_km(unit_vectors(table["lat"][towns], table["lon"][towns]), unit_vectors(lat, lon)[:, None])
    radius = table["radius"][towns]
    claims = np.where((km <= radius + OUTSKIRTS_KM) & (regions == areas[:, None]), km / radius, np.inf)
    best = claims.argmin(axis=1)
    return np.where(np.isfinite(claims[every, best]), towns[every, best], areas)
