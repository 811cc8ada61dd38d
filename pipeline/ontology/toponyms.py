"""Which place in GeoNames a tag names: the right Portland, by its photos' positions and its companions."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from pipeline.core.categories import Category
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, Match, Place, distance_km, unit_vectors
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.positions import lineage, place_path
from pipeline.usage.footprints import Footprints
from pipeline.usage.shares import Usage

NAMESAKES = 40  # looked at, the likeliest first
CITY = 20_000  # people; photographers name a city from a day trip away, a village only when they are in it
DAY_TRIP_KM = 120
FAMOUS = 150_000  # a town that its bare name is taken to mean


def resolve_places(nodes: list[TermGroup], usage: Usage, footprints: Footprints) -> None:
    """Positions decide where there are any. The other tags follow their companions, or else fame."""
    waiting = {}
    for index, node in enumerate(nodes):
        if node.guess != Category.LOCATION or not (matches := _matches(node)):
            continue
        if footprints.contributors[index] > 0 and (place := _by_position(index, matches, footprints, node)):
            _assign(node, place)
            node.namesakes = tuple(_namesakes(index, node, place, footprints))
        elif is_common_word(node.name) and not (_famous(matches[0], node) or node.named):
            continue
        elif footprints.contributors[index] < 3:
            waiting[index] = matches
        elif large := [match for match in matches if match.primary and match.place.population >= FAMOUS]:
            waiting[index] = large  # such as the city that a long trip started from
    known = {index: node.place for index, node in enumerate(nodes) if node.place >= 0}
    known |= {index: matches[0].place.index for index, matches in waiting.items() if _famous(matches[0], nodes[index])}
    for index, matches in waiting.items():
        if place := _by_companions(
            nodes[index], matches, _support(index, usage, known), footprints.contributors[index] >= 3
        ):
            _assign(nodes[index], place)


def widen(node: TermGroup) -> None:
    """Read the node as the place of its name that holds the place it was read as, if there is one."""
    above = lineage(node.place)[1:]
    for match in [match for match in _matches(node) if match.place in above][:1]:
        _assign(node, match.place)


def _assign(node: TermGroup, place: Place) -> None:
    node.place, node.seed, node.anchor = lineage(place.index)[0].index, place_path(place.index), None


def _matches(node: TermGroup) -> list[Match]:
    found = gazetteer().find(node.english or node.name)[:NAMESAKES] or list(_qualified(node))
    if len(node.name) <= 3 and node.name.isascii():  # GeoNames lists airport codes as names of towns
        return [match for match in found if match.place.level < Level.COUNTY or match.place.population > 5_000_000]
    return found


def _qualified(node: TermGroup) -> Iterator[Match]:
    """Names such as `portland oregon`, `portlandor`, `oregonor` and `washington state`."""
    for cut in sorted({*accumulate(map(len, node.words[:-1][:6])), max(len(node.name) - 2, 4)}):
        name, qualifier = node.name[:cut], node.name[cut:]
        wider = {match.place for match in gazetteer().find(qualifier)[:3] if match.place.level <= Level.REGION}
        if len(qualifier) == 2:  # a country's code is too easily the end of a word
            wider = {place for place in wider if place.level == Level.REGION}
        level = {"state": Level.REGION, "province": Level.REGION, "city": Level.TOWN}.get(qualifier)
        for match in gazetteer().find(name)[:NAMESAKES] if wider or level else ():
            if match.place.level == level or wider.intersection(lineage(match.place.index)):
                yield match


def _by_position(index: int, matches: list[Match], footprints: Footprints, node: TermGroup) -> Place | None:
    def within(place: Place, margin: float) -> float:
        return footprints.near(index, unit_vectors(place.lat, place.lon), place.radius + margin)

    def margin(match: Match) -> float:
        large = match.place.level < Level.TOWN or match.place.population >= CITY
        return DAY_TRIP_KM if large and (match.primary or match.place.population >= FAMOUS) else 8

    needed = 0.8 if is_common_word(node.name) and not _famous(matches[0], node) else 0.5
    if needed > 0.5 and not node.named:
        matches = [match for match in matches if match.place.level <= Level.REGION]
    fitting = [match.place for match in matches if within(match.place, margin(match)) >= needed]
    if len(fitting) > 1 and fitting[0].level == fitting[1].level == Level.REGION:  # one name across a border
        x, y, z = footprints.centre[index]
        nearest = gazetteer().nearest_towns(np.degrees([np.arcsin(z)]), np.degrees([np.arctan2(y, x)]))[0].item()
        fitting[:2] = sorted(fitting[:2], key=lambda place: place not in lineage(nearest))
    # A town often lends its name to the region or county around it, and is meant if the photos stay in it.
    towns = (place for place in fitting if place.level == Level.TOWN and place.population >= fitting[0].population / 20)
    if fitting and fitting[0].level in (Level.REGION, Level.COUNTY):
        return next((town for town in towns if within(town, 10) >= 0.6 * within(fitting[0], 10)), fitting[0])
    return fitting[0] if fitting else None


def _namesakes(index: int, node: TermGroup, chosen: Place, footprints: Footprints) -> Iterator[int]:
    """Other places of the very name, far from the chosen one and from each other, where it is also used."""
    found = [chosen]
    for match in gazetteer().find(node.name)[:5] if node.terms[0].startswith("tag:") else ():
        place, centre = match.place, unit_vectors(match.place.lat, match.place.lon)
        if not match.primary or place.population < CITY or lineage(place.index)[0] != place:
            continue
        gaps = (distance_km(centre, unit_vectors(other.lat, other.lon)) - other.radius for other in found)
        if min(gaps) > place.radius + 2 * DAY_TRIP_KM and footprints.near(index, centre, place.radius + 10) > 0:
            found.append(place)
            yield place.index


def _famous(match: Match, node: TermGroup) -> bool:
    place = match.place
    if node.category != Category.LOCATION or (len(node.name) <= 2 and node.name not in ("uk", "us")):
        return False
    if place.level <= Level.COUNTRY:
        return True
    large = place.population >= FAMOUS * (1 if match.primary else 2)
    return large and place.level != Level.COUNTY and not is_common_word(node.name)


def _support(index: int, usage: Usage, known: dict[int, int]) -> dict[int, float]:
    """For each place, how often the tag's companions name it or something in it."""
    support: dict[int, float] = defaultdict(float)
    span = slice(*usage.shares.indptr[index : index + 2])
    for companion, share in zip(usage.shares.indices[span].tolist(), usage.shares.data[span].tolist(), strict=True):
        if companion != index and companion in known:
            for place in lineage(known[companion]):
                support[place.index] = max(support[place.index], share)
    return support


def _by_companions(node: TermGroup, matches: list[Match], support: dict[int, float], elsewhere: bool) -> Place | None:
    """`elsewhere` says that its photos were not taken in any of these places, so that fame is not enough."""

    def backing(place: Place) -> float:
        """A companion in the same region says more than one in the same country."""
        worth = {Level.CONTINENT: 0.05, Level.COUNTRY: 0.4 if place.level > Level.REGION else 1}
        return max(support[above.index] * worth.get(above.level, 1) for above in lineage(place.index))

    def score(match: Match) -> float:
        fame = math.log10(1 + match.place.population) + match.primary
        outgrown = match.place.level in (Level.REGION, Level.COUNTY) and any(
            other.place.parent in (match.place.index, match.place.parent)
            and other.place.level == Level.TOWN
            and other.place.population > match.place.population / 5
            for other in matches
        )
        return fame - 2 * outgrown + 6 * math.sqrt(backing(match.place))

    best = max(matches, key=score)
    # Photos from just across a border are often tagged with the region on the other side.
    unlikely = elsewhere and best.place.level > Level.REGION
    needed = 0.45 if unlikely or is_common_word(node.name) else 0.2
    backed = node.category == Category.LOCATION and backing(best.place) >= needed
    plain = best.primary or best.place.level < Level.COUNTY or best.place.population >= CITY
    famous = _famous(best, node) and (not elsewhere or best.place.level <= Level.COUNTRY)
    return best.place if (backed and plain) or famous else None
