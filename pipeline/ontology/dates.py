"""The calendar seed (Schmitz 5.4): decade, year, month and day, with seasons and months beside them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category, Facet
from pipeline.core.corpus import Corpus
from pipeline.knowledge.calendar import MONTHS, SEASONS, written_date
from pipeline.ontology.draft import Seed, SeedPath
from pipeline.usage.arrays import rows_by_value

TROPIC = 23.5  # degrees; nearer the equator the four seasons mean little
FIRST_ROOT_DECADE = 2000  # earlier decades share one root, or an archive would have twenty roots

_SEASONS = Seed("date:seasons", "Seasons")
_MONTHS = Seed("date:months", "Months")


def dated_photos(corpus: Corpus) -> Iterator[tuple[SeedPath, NDArray[np.int32]]]:
    """Each day, month and season in which photos were taken, with their rows."""
    taken = corpus.taken
    for day, rows in rows_by_value(taken, taken > 0):
        yield _date_path(day // 10_000, day // 100 % 100, day % 100), rows
    months = taken // 100 % 100
    for month, rows in rows_by_value(months, months > 0):
        yield _recurring_path(MONTHS[month - 1], _MONTHS), rows
    seasons = (months // 3 + 2 * (corpus.lat < 0)) % 4
    for season, rows in rows_by_value(seasons, (months > 0) & (np.abs(corpus.lat) > TROPIC)):
        yield _recurring_path(SEASONS[season], _SEASONS), rows


def named_date(name: str) -> SeedPath | None:
    """What a squashed tag such as `2015`, `july2015`, `1960s` or `fall` names."""
    if not (written := written_date(name)):
        return None
    if written.season:
        return _recurring_path(written.season, _SEASONS)
    if not written.year:
        return _recurring_path(MONTHS[written.month - 1], _MONTHS)
    path = _date_path(written.year, written.month, written.day)
    return _path(path.seeds[1:]) if written.decade else path


def _date_path(year: int, month: int, day: int) -> SeedPath:
    decade = year // 10 * 10
    levels = [
        (month and day, f"{year}-{month:02}-{day:02}", f"{day} {MONTHS[month - 1]} {year}"),
        (month, f"{year}-{month:02}", f"{MONTHS[month - 1]} {year}"),
        (True, f"{year}", f"{year}"),
        (True, f"{decade}s", f"{decade}s"),
        (decade < FIRST_ROOT_DECADE, "earlier", f"Before {FIRST_ROOT_DECADE}"),
    ]
    return _path([Seed(f"date:{key}", label, Category.TIME) for known, key, label in levels if known])


def _recurring_path(label: str, heading: Seed) -> SeedPath:
    return _path([Seed(f"date:{label.lower()}", label, Category.TIME), heading])


def _path(seeds: Sequence[Seed]) -> SeedPath:
    return SeedPath(seeds, Facet.WHEN, "calendar")
