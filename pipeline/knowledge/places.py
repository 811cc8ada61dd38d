"""What a place is, and distances on the globe."""

from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

EARTH_KM = 6371.0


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
    phi, lam = np.radians(np.asarray(lat)), np.radians(np.asarray(lon))
    across = np.cos(phi)
    return np.stack([across * np.cos(lam), across * np.sin(lam), np.sin(phi)], axis=-1)


@cache
def centre_of(place: Place) -> NDArray[Any]:
    return unit_vectors(place.lat, place.lon)


def distance_km(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """Between unit vectors, in a straight line: within 1% of the way over the surface up to 3,000 km."""
    chord = a - b
    return EARTH_KM * np.sqrt(np.einsum("...i,...i", chord, chord))
