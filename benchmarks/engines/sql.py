"""What the two SQL peers share: one statement that answers a whole step."""

from collections.abc import Iterable

from benchmarks.engines.common import EngineResult
from benchmarks.walks import PAGE, VALUES, WalkStep
from pipeline.core.categories import Facet

_COUNT, _PHOTO = -1, -2  # other rows of the result start with their facet's number


def ranges(step: WalkStep) -> list[str]:
    conditions = []
    if area := step.area:
        conditions.append(f"lon >= {area.west} AND lon < {area.east} AND lat >= {area.south} AND lat < {area.north}")
    return conditions


def statement(selection: str, children: list[str]) -> str:
    """`selection` has the columns position and id; each of `children` is a FROM clause that has the column child."""
    parts = [
        f"SELECT {_COUNT}, 0, count(*) FROM selection",
        f"SELECT {_PHOTO}, id, -position FROM selection ORDER BY position LIMIT {PAGE}",
        *(
            f"SELECT {facet}, child, count(*) AS n FROM {source} GROUP BY child ORDER BY n DESC LIMIT {VALUES}"
            for facet, source in enumerate(children)
        ),
    ]
    return f"WITH selection AS MATERIALIZED ({selection}) " + " UNION ALL ".join(f"({part})" for part in parts)


def read(rows: Iterable[tuple[int, int, int]]) -> EngineResult:
    ordered = sorted(rows, key=lambda row: -row[2])

    def part(wanted: int) -> list[tuple[int, int]]:
        return [(key, count) for kind, key, count in ordered if kind == wanted]

    return EngineResult(part(_COUNT)[0][1], [key for key, _ in part(_PHOTO)], list(map(part, range(len(Facet)))))
