"""Tiles of coasts, lakes and borders, drawn as SVG from Natural Earth's outlines."""

import numpy as np
import shapely
from numpy.typing import NDArray

from pipeline.knowledge.borders import shapes

DEEPEST_ZOOM = 14
_SIDE = 1024  # units across a tile, which is shown 256 px wide
_MERCATOR_LIMIT = 85.0511
_MARGIN = 8  # units drawn beyond the edges, so that the lines where shapes are cut do not show
_FIRST_STATES_ZOOM = 4
# The page's own colour shows through as land, so one tile suits light and dark.
_TILE = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {_SIDE}">
<path d="M0 0H{_SIDE}V{_SIDE}H0z{{land}}" fill="#3d8fc4" fill-opacity=".27" fill-rule="evenodd"/>
<g fill="none" stroke="#808a8c" stroke-linejoin="round">
<path d="{{countries}}" stroke-width="4" stroke-opacity=".7"/>
<path d="{{states}}" stroke-width="3" stroke-opacity=".35"/>
</g></svg>"""


def tile(zoom: int, x: int, y: int) -> str:
    states = _path("areas", zoom, x, y) if zoom >= _FIRST_STATES_ZOOM else ""
    return _TILE.format(land=_path("land", zoom, x, y), countries=_path("frontiers", zoom, x, y), states=states)


def _path(layer: str, zoom: int, x: int, y: int) -> str:
    """Web Mercator makes the world a square, which each zoom level cuts into four times as many tiles."""
    corner, scale = np.array([x, y]) / 2**zoom, _SIDE * 2**zoom

    def projected(points: NDArray[np.float64]) -> NDArray[np.float64]:
        north = np.arcsinh(np.tan(np.radians(points[:, 1].clip(-_MERCATOR_LIMIT, _MERCATOR_LIMIT))))
        return (np.column_stack([0.5 + points[:, 0] / 360, 0.5 - north / (2 * np.pi)]) - corner) * scale

    across, down = (corner + np.array([[-_MARGIN], [_SIDE + _MARGIN]]) / scale).T
    (west, east), (top, bottom) = (across - 0.5) * 360, np.degrees(np.arctan(np.sinh((0.5 - down) * 2 * np.pi)))
    tree = shapes(layer)
    seen = tree.geometries[tree.query(shapely.box(west, bottom, east, top))]
    parts = shapely.get_parts(shapely.clip_by_rect(seen, west, bottom, east, top))
    lines = parts if layer == "frontiers" else shapely.get_parts(shapely.boundary(parts))
    lines = shapely.simplify(shapely.transform(lines, projected), 1.5, preserve_topology=False)
    outlines = (shapely.get_coordinates(line).round().astype(int) for line in lines[shapely.length(lines) >= 6])
    return "".join("M" + " ".join(map(str, points.ravel().tolist())) for points in outlines)
