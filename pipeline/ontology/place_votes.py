"""Reading a photo's place tags together, where it has no position: `belem` beside `lisbon` is not in Brazil."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, distance_km
from pipeline.ontology.place_names import places_called
from pipeline.ontology.positions import NOWHERE
from pipeline.ontology.toponyms import CITY, FAMOUS

# What a tag's vote is worth. Small towns have more namesakes, and a landmark's place is our own inference.
AREA, LARGE_TOWN, SMALL_TOWN, LANDMARK, NAMESAKE = 1.0, 0.8, 0.6, 0.5, 0.5
OUTVOTED = 0.7  # of the winner's votes; above it both stand, as in `france` with `spain`


class Claim(NamedTuple):
    """What one term says of where its photos were taken."""

    place: int = NOWHERE  # in the gazetteer: the place that it names, or the narrowest that it lies in
    weight: float = 0
    namesakes: tuple[int, ...] = ()  # other places that it could name


@cache
def claim_of(place: int, name: str) -> Claim:
    """The claim of a name of this place. A country's name is not taken for a village's."""
    meant = gazetteer().place(place)
    weight = AREA if meant.level <= Level.REGION else LARGE_TOWN if meant.population >= FAMOUS else SMALL_TOWN
    others = tuple(
        other.index
        for match in places_called(name)
        if (other := match.place).index != place
        and (match.primary or other.population >= CITY)
        and (meant.level > Level.COUNTRY or other.level <= Level.REGION)
    )
    return Claim(place, weight, others)


def believed(row: NDArray[Any], term: NDArray[Any], claims: Sequence[Claim]) -> NDArray[np.bool_]:
    """For each use of a term on a photo, whether its claim stands. They vote on the continent, country and region."""
    known, kept = gazetteer(), np.ones(len(row), np.bool_)
    place, weight = np.array([claim.place for claim in claims], int), np.array([claim.weight for claim in claims])
    owners = np.repeat(np.arange(len(claims)), [len(claim.namesakes) for claim in claims])
    namesakes = np.array([other for claim in claims for other in claim.namesakes], int)
    for level in (Level.CONTINENT, Level.COUNTRY, Level.REGION):
        areas, elsewhere = known.at_level(place, level), known.at_level(namesakes, level)
        uses = np.flatnonzero(kept & (areas[term] >= 0))
        photo, voter, area = row[uses], term[uses], areas[term[uses]]
        if len(np.unique(area)) < 2:
            continue
        other = (elsewhere >= 0) & (elsewhere != areas[owners])
        could_be = csr_array((other, (owners, elsewhere.clip(0))), (len(claims), len(known.rows)))
        own = csr_array((weight[voter], (photo, area)), (row.max() + 1, len(known.rows)))
        voters = csr_array((np.full(len(uses), NAMESAKE), (photo, voter)), (row.max() + 1, len(claims)))
        # A namesake only seconds an area that another tag names: Paris and London are not both in Ohio.
        votes = own + (voters @ could_be).multiply(own > 0)
        winner = _winners(votes)[photo]
        lost = votes[photo, area] < OUTVOTED * votes[photo, winner]
        if level == Level.REGION:  # parks and views reach across a region's border
            gap = distance_km(known.centres(area), known.centres(winner))
            lost &= (gap > known.rows["radius"][area] + known.rows["radius"][winner]) | could_be[voter, winner]
        kept[uses[lost]] = False
    return kept


def narrowest(row: NDArray[Any], term: NDArray[Any], claims: Sequence[Claim], photos: int) -> NDArray[np.int32]:
    """For each photo, the smallest of the places that these uses claim."""
    place = np.array([claim.place for claim in claims], np.int32)
    rank = gazetteer().rows["level"][place] + np.array([claim.weight for claim in claims]) / 2
    order, found = np.argsort(rank[term], kind="stable"), np.full(photos, NOWHERE, np.int32)
    found[row[order]] = place[term[order]]
    return found


def _winners(votes: csr_array) -> NDArray[Any]:
    """Each row's best column. SciPy's `argmax` loops over the rows in Python."""
    entries = votes.tocoo()
    order, found = np.lexsort((-entries.col, entries.data)), np.zeros(votes.shape[0], int)
    found[entries.row[order]] = entries.col[order]
    return found
