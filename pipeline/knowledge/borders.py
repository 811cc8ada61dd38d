"""Natural Earth's borders and coasts, at 1:10 million: good to a kilometre or two."""

import lzma
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray

BORDERS = Path(__file__).parent / "data" / "borders.npz"
NAMES = BORDERS.with_name("place-names.json.xz")
PER_DEGREE = 1000  # coordinates are stored as whole steps from the point before
_TYPES = {1: shapely.GeometryType.LINESTRING, 2: shapely.GeometryType.POLYGON}


@cache
def shapes(layer: str) -> shapely.STRtree:
    """`areas` and `land` are polygons, and `frontiers` the lines between countries; x is the longitude."""
    with np.load(BORDERS) as packed:
        points = np.ascontiguousarray(packed[f"{layer}.steps"].cumsum(axis=1).T) / PER_DEGREE
        offsets = [packed[name] for name in packed.files if name.startswith(f"{layer}.offsets")]
    return shapely.STRtree(shapely.from_ragged_array(_TYPES[len(offsets)], points, offsets))


@cache
def area_terms() -> list[str]:
    """For each of `areas`, the region that it belongs to; where GeoNames divides it further, its country."""
    with np.load(BORDERS) as packed:
        return packed["areas.terms"].tolist()


def areas_at(lat: NDArray[Any], lon: NDArray[Any], offshore_degrees: float) -> NDArray[Any]:
    """The number of the area at each position, or of the nearest to one on the water; -1 for the open sea."""
    tree, points = shapes("areas"), shapely.points(lon, lat)
    found = np.full(len(points), -1)
    point, area = tree.query(points)
    shapely.prepare(tree.geometries[area])
    inside = shapely.intersects_xy(tree.geometries[area], lon[point], lat[point])
    found[point[inside]] = area[inside]
    afloat = np.flatnonzero(found < 0)
    # The tree's own search for the nearest would measure to every corner of a coast; a prepared shape has an index.
    x, y, reach = lon[afloat], lat[afloat], offshore_degrees
    point, area = tree.query(shapely.box(x - reach, y - reach, x + reach, y + reach))
    shapely.prepare(tree.geometries[area])
    away = shapely.length(shapely.shortest_line(tree.geometries[area], points[afloat[point]]))
    nearest_last = np.argsort(away, kind="stable")[: (away <= reach).sum()][::-1]
    found[afloat[point[nearest_last]]] = area[nearest_last]
    return found


@cache
def other_names() -> dict[str, list[list[str]]]:
    """Under a country's code, its names in many languages, and then those of each of its subdivisions."""
    return msgspec.json.decode(lzma.decompress(NAMES.read_bytes()))
