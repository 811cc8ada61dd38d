"""Laying a timeline's bars out, in percentages of the chart."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

from browse.results.spread import Bar, Timeline
from pipeline.index.results import Unit

_TICKS = 7
_LOWEST_BAR = 6
_NEARLY_ALL = 0.8
# The steps between labels that people expect.
_STEPS = {
    Unit.YEAR: (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 2000),
    Unit.MONTH: (1, 2, 3, 6, 12, 24, 60),
    Unit.DAY: (1, 2, 7, 30),
}


class ChartBar(NamedTuple):
    bar: Bar
    x: str
    top: str


@dataclass(frozen=True)
class Tick:
    label: str
    x: str


@dataclass(frozen=True)
class Chart:
    width: str  # of one column
    columns: list[ChartBar]
    ticks: list[Tick]
    dated: int | None  # how many photos it shows, if that is far from all


def chart(timeline: Timeline, photos: int) -> Chart | None:
    """Heights go by the square root, so that one busy month does not flatten the others."""
    bars = timeline.bars
    if sum(bar.count > 0 for bar in bars) < 2:
        return None
    share, tallest = 100 / len(bars), max(bar.count for bar in bars)
    columns = [
        ChartBar(bar, f"{place * share:.2f}%", f"{100 - max(100 * sqrt(bar.count / tallest), _LOWEST_BAR):.0f}%")
        for place, bar in enumerate(bars)
        if bar.count
    ]
    step = next((step for step in _STEPS[timeline.unit] if step >= ceil(len(bars) / _TICKS)), len(bars))
    ticks = [
        Tick(bar.label.rpartition(" ")[2] if step >= 12 else bar.label, f"{(place + 0.5) * share:.2f}%")
        for place, bar in enumerate(bars)
        # A label at the very edge would be cut off.
        if _ordinal(bar, place, timeline.unit) % step == 0 and 4 < (place + 0.5) * share < 96
    ]
    dated = sum(bar.count for bar in bars)
    return Chart(f"{share:.2f}%", columns, ticks, dated if dated < _NEARLY_ALL * photos else None)


def _ordinal(bar: Bar, place: int, unit: Unit) -> int:
    """Labels fall on round years and on Januaries."""
    if unit == Unit.DAY:
        return place
    year = int(bar.start[:4])
    return year if unit == Unit.YEAR else 12 * year + int(bar.start[5:7]) - 1
