"""GeoNames' continents, countries, regions, counties and towns, by name and by position."""

from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from pipeline.core.folders import cached
from pipeline.core.text import squash

EARTH_KM = 6371.0
NAME_BYTES = 40  # longer names are not indexed


class Level(IntEnum):
    CONTINENT = 0
    COUNTRY = 1
    REGION = 2
    COUNTY = 3
    TOWN = 4


class Place(Struct, frozen=True, gc=False):
    index: int
    term: str  # `geo:europe`, `geo:FR`, `geo:FR.28`, `geo:FR.28.calvados`, `geo:2988507`
    name: str
    level: Level
    population: int
    lat: float
    lon: float
    radius: float  # km from the position, within which nearly all of it lies
    parent: int  # -1 for a continent; a town's is its region, or the city that it is a district of
    adjectives: tuple[str, ...]  # Italian, of Italy


class Match(Struct, frozen=True, gc=False):
    place: Place
    primary: bool  # by its usual English name, not a translation, a code or a nickname


def unit_vectors(lat: ArrayLike, lon: ArrayLike) -> NDArray[Any]:
    """Positions as points on the unit sphere, where means and distances need no care at the date line."""
    phi, lam = np.radians(lat), np.radians(lon)
    return np.stack([np.cos(phi) * np.cos(lam), np.cos(phi) * np.sin(lam), np.sin(phi)], axis=-1)


def distance_km(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """Between unit vectors, in a straight line: within 1% of the way over the surface up to 3,000 km."""
    return EARTH_KM * np.linalg.norm(a - b, axis=-1)


class Gazetteer:
    """Memory-mapped tables. `rows` has the fields of `Place`, for work on many places at once."""

    def __init__(self, folder: Path) -> None:
        self.rows, self._texts, self._names, self._named = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in ("rows", "texts", "names", "named")
        )
        self._places: dict[int, Place] = {}

    def place(self, index: int) -> Place:
        if index not in self._places:
            level, population, lat, lon, radius, parent, start, end = self.rows[index].item()
            term, name, *adjectives = self._texts[start:end].tobytes().decode().split("\t")
            self._places[index] = Place(
                int(index), term, name, Level(level), population, lat, lon, radius, parent, tuple(adjectives)
            )
        return self._places[index]

    def find(self, name: str) -> list[Match]:
        """The places of this name, spaced or squashed: the likeliest first: a large place, by its usual name."""
        key = squash(name).encode()
        if not 0 < len(key) <= NAME_BYTES:
            return []
        found = self._named[self._names.searchsorted(key) : self._names.searchsorted(key, "right")]
        return [Match(self.place(index), primary) for index, primary in found.tolist()]

    def ancestors(self, place: Place) -> list[Place]:
        """What it lies in, nearest first."""
        found = []
        while place.parent >= 0:
            found.append(place := self.place(place.parent))
        return found

    def regions(self) -> list[Place]:
        return [self.place(index) for index in np.flatnonzero(self.rows["level"] == Level.REGION).tolist()]

    def nearest_towns(self, lat: ArrayLike, lon: ArrayLike, k: int = 1) -> tuple[NDArray[Any], NDArray[Any]]:
        """For each position, the indices of the `k` nearest towns and their distances in km, both positions × k."""
        towns, tree = self._town_tree
        chords, nearest = tree.query(unit_vectors(lat, lon), k=list(range(1, k + 1)))
        return towns[nearest], chords * EARTH_KM

    @cached_property
    def _town_tree(self) -> tuple[NDArray[Any], Any]:
        from scipy.spatial import KDTree

        towns = np.flatnonzero(self.rows["level"] == Level.TOWN)
        points = unit_vectors(self.rows["lat"][towns], self.rows["lon"][towns])
        return towns, KDTree(points, balanced_tree=False, compact_nodes=False)


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer(cached("geonames-3", _write_tables))


def _write_tables(folder: Path) -> None:
    from pipeline.knowledge.geonames import write_tables

    write_tables(folder)
