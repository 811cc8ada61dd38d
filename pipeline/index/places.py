"""Map areas and map clusters."""

import math

import numpy as np

from pipeline.index.bitmaps import Rows, bitmap_of, chunks, every, rows_of
from pipeline.index.filters import WORLD, Area
from pipeline.index.results import AreaCount
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array

_FINEST = 2.0**-15  # degrees, about 3 m. Cells are powers of two, so that their edges are exact in 32 bits
_MOST_ACROSS = 128
_ROWS_AT_ONCE = 1 << 16
_ONE_STRAY_IN = 100  # on each side
_SAMPLE = 5000


def inside(snapshot: Snapshot, area: Area, rows: Rows) -> Rows:
    if area == WORLD:
        return rows & snapshot.placed
    west, south, east, north = np.array([area.west, area.south, area.east, area.north]).clip(-360, 360).astype("f4")
    start, stop = snapshot.eastward_lon.searchsorted(np.array([west, east])).tolist()
    strips = [slice(start, stop)] if west <= east else [slice(start, len(snapshot.eastward)), slice(0, stop)]

    def tested(numbers: Array) -> Array:
        lat, lon = snapshot.lat.take(numbers), snapshot.lon.take(numbers)
        across = (lon >= west) & (lon < east) if west <= east else (lon >= west) | (lon < east)
        return numbers[across & (lat >= south) & (lat < north)]

    if len(rows) < sum(strip.stop - strip.start for strip in strips) // 2:
        return bitmap_of(tested(rows_of(rows & snapshot.placed)))
    found = [tested(snapshot.tail_of(rows))] if snapshot.tail else []
    for strip in strips:
        lat = snapshot.eastward_lat[strip]
        found.append(snapshot.eastward[strip].compress((lat >= south) & (lat < north)))
    return rows & bitmap_of(np.sort(np.concatenate(found)))


def extent(snapshot: Snapshot, rows: Rows) -> Area | None:
    """An area that holds all but the strays; across the antimeridian if that is much narrower."""
    placed = rows & snapshot.placed
    if not placed:
        return None
    numbers = every(placed, 0, 1 + len(placed) // _SAMPLE)
    lat, lon = np.sort(snapshot.lat.take(numbers)), np.sort(snapshot.lon.take(numbers))
    strays = len(numbers) // _ONE_STRAY_IN
    (south, north), (west, east) = (values[[strays, -1 - strays]] for values in (lat, lon))
    far_west, far_east = np.roll(lon, -lon.searchsorted(np.float32(0)))[[strays, -1 - strays]]
    if east - west > 180 and far_west - far_east > 180:
        west, east = far_west, far_east
    north, east = (np.nextafter(edge, np.float32(np.inf)) for edge in (north, east))
    return Area(float(west), float(south), float(east), float(north))


def clusters(snapshot: Snapshot, rows: Rows, view: Area, across: int) -> list[AreaCount]:
    """The photos in each square cell that the view touches. Cells do not move when the view is panned."""
    width = view.east - view.west + (360 if view.west > view.east else 0)
    longest = min(max(width, view.north - view.south), 360)
    size = 2.0 ** math.ceil(math.log2(max(longest / min(max(across, 1), _MOST_ACROSS), _FINEST)))
    covered = _whole_cells(view, size)
    shown = inside(snapshot, covered, rows)
    if not shown:
        return []
    grid = _Grid(covered, size)
    counts, firsts = np.zeros(grid.cells, np.int64), np.zeros(grid.cells, np.int32)
    for chunk in chunks(shown, _ROWS_AT_ONCE):
        cells = grid.locate(snapshot.lat.take(chunk), snapshot.lon.take(chunk))
        found = np.bincount(cells, minlength=grid.cells)
        if (new := (found > 0) & (counts == 0)).any():
            newcomers = new[cells].nonzero()[0][::-1]
            firsts[cells[newcomers]] = chunk[newcomers]
        counts += found
    occupied = counts.nonzero()[0]
    # Counts are exact; a sample is enough to say where in its cell a cluster is drawn.
    sample = np.concatenate([firsts[occupied], every(shown, 0, 1 + len(shown) // _SAMPLE)])
    lat, lon = snapshot.lat[sample], snapshot.lon[sample]
    cells = grid.locate(lat, lon)
    lat, lon = (np.bincount(cells, values)[occupied] / np.bincount(cells)[occupied] for values in (lat, lon))
    areas, photos = map(grid.area, occupied.tolist()), snapshot.ids[firsts[occupied]].tolist()
    return list(map(AreaCount, lat.tolist(), lon.tolist(), counts[occupied].tolist(), areas, photos, strict=False))


def _whole_cells(view: Area, size: float) -> Area:
    west, south = (math.floor(edge / size) * size for edge in (max(view.west, -180), max(view.south, -90)))
    east, north = (math.ceil(edge / size) * size for edge in (min(view.east, 180), min(view.north, 90)))
    if view.west > view.east and west <= east:
        west, east = -180, 180
    return Area(max(west, -180), max(south, -90), min(east, 180), min(north, 90))


class _Grid:
    """Numbers the cells of an area, line by line from the south-west."""

    def __init__(self, area: Area, size: float) -> None:
        self._size = size
        self._south, self._west = math.floor(area.south / size), math.floor(area.west / size)
        self._wraps = area.west > area.east
        self._round = 2 * math.ceil(180 / size)  # the cells around the world
        self._columns = math.ceil(area.east / size) - self._west + (self._round if self._wraps else 0)
        self.cells = self._columns * (math.ceil(area.north / size) - self._south)

    def locate(self, lat: Array, lon: Array) -> Array:
        column = np.floor(lon / self._size) - self._west
        if self._wraps:
            column[column < 0] += self._round
        return ((np.floor(lat / self._size) - self._south) * self._columns + column).astype(np.intp)

    def area(self, cell: int) -> Area:
        line, column = divmod(cell, self._columns)
        south = (self._south + line) * self._size
        west = ((self._west + column + self._round // 2) % self._round - self._round // 2) * self._size
        return Area(max(west, -180), max(south, -90), min(west + self._size, 180), min(south + self._size, 90))
