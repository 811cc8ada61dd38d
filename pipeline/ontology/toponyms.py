"""Which place in GeoNames a tag names: the right Portland, by its photos' positions and its companions."""

import math
from collections import defaultdict

import numpy as np

from pipeline.classify import lexicon
from pipeline.core.categories import Category
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, Match, Place, centre_of
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_names import places_called, qualified_places
from pipeline.ontology.positions import lineage, place_path
from pipeline.usage.footprints import Footprints
from pipeline.usage.shares import Usage

TOWN, CITY = 5000, 20_000  # people
DAY_TRIP_KM, GATEWAY_KM = 120, 45  # photographers name a city from a day trip away, a village from the park beside it
FAMOUS = 150_000  # a town that its bare name is taken to mean

Support = dict[int, float]
"""For each place, how often a tag's companions name it or something in it."""


def resolve_places(nodes: list[TermGroup], usage: Usage, footprints: Footprints) -> None:
    """Positions decide where there are any. The other tags follow their companions, or else fame."""
    waiting = {}
    for index, node in enumerate(nodes):
        if node.guess != Category.LOCATION:
            continue
        plain = places_called(node.english or node.name)
        if not (matches := plain or qualified_places(node.words)):
            continue
        if footprints.contributors[index] > 0 and (place := _by_position(index, matches, footprints, node)):
            _assign(node, place)
        elif not plain and _explicit(node, matches):
            _assign(node, matches[0].place)
        elif is_common_word(node.name) and not (is_famous(matches[0], node) or node.named or node.capitalised):
            continue
        elif footprints.contributors[index] < 3:
            waiting[index] = matches
        elif large := [match for match in matches if match.primary and match.place.population >= FAMOUS]:
            waiting[index] = large  # such as the city that a long trip started from
    known = {index: node.place for index, node in enumerate(nodes) if node.place >= 0}
    known |= {
        index: matches[0].place.index for index, matches in waiting.items() if is_famous(matches[0], nodes[index])
    }
    for index, matches in waiting.items():
        elsewhere = footprints.contributors[index] > min(2.9, usage.contributors[index] / 2)
        if place := _by_companions(nodes[index], matches, _support(index, usage, known), elsewhere):
            _assign(nodes[index], place)


def resolve_towns(nodes: list[TermGroup], usage: Usage, footprints: Footprints) -> None:
    """Hood River is no river, and Long Beach no beach, where their photos or companions point to those towns."""
    known = {index: node.place for index, node in enumerate(nodes) if node.place >= 0}
    for index, node in enumerate(nodes):
        if node.anchor and node.anchor.head and node.category in (Category.OBJECT, Category.ARTIFACT):
            matches = [one for one in places_called(node.name) if one.primary and one.place.population >= TOWN]
            support = _support(index, usage, known) if matches else {}
            for place in (match.place for match in matches if match.place.level == Level.TOWN):
                if footprints.contributors[index]:
                    there = footprints.near(index, centre_of(place), place.radius + 8) >= 0.5
                else:
                    there = support[place.parent] >= 0.2
                if there:
                    node.category = node.guess = Category.LOCATION
                    _assign(node, place)
                    break


def place_beside(index: int, town: TermGroup, known: dict[int, int], usage: Usage, footprints: Footprints) -> int:
    """The place that `town` names on the photos of another node, or -1. `known` has other nodes' places."""
    if not (matches := places_called(town.name)):
        return -1
    if footprints.contributors[index]:
        place = _by_position(index, matches, footprints, town)
    else:
        place = _by_companions(town, matches, _support(index, usage, known), elsewhere=False)
    return lineage(place.index)[0].index if place else -1


def widen(node: TermGroup) -> None:
    """Read the node as the place of its name that holds the place it was read as, if there is one."""
    above = lineage(node.place)[1:]
    for match in [match for match in places_called(node.english or node.name) if match.place in above][:1]:
        _assign(node, match.place)


def _assign(node: TermGroup, place: Place) -> None:
    node.place, node.seed, node.anchor = lineage(place.index)[0].index, place_path(place.index), None


def _explicit(node: TermGroup, matches: list[Match]) -> bool:
    """`natchez mississippi` needs no more evidence, but `old town maine` and `sand wi` do."""
    spelt_out = len(node.words) > 1 and len(node.words[-1]) > 2 and not is_common_word(node.words[-1])
    place = matches[0].place
    distinct = matches[0].primary and place.level != Level.COUNTY and not is_common_word(place.name)
    return node.category == Category.LOCATION and spelt_out and distinct


def _by_position(index: int, matches: list[Match], footprints: Footprints, node: TermGroup) -> Place | None:
    def within(place: Place, margin: float) -> float:
        return footprints.near(index, centre_of(place), place.radius + margin)

    def margin(match: Match) -> float:
        place = match.place
        if place.level == Level.TOWN and place.population < CITY:
            return GATEWAY_KM if match.primary and not is_common_word(node.name) and node.named else 8
        famous = place.level == Level.TOWN and place.population >= FAMOUS
        return 2 * DAY_TRIP_KM if famous and match.primary else DAY_TRIP_KM if famous or match.primary else 8

    needed = 0.8 if is_common_word(node.name) and not is_famous(matches[0], node) else 0.5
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


def is_famous(match: Match, node: TermGroup) -> bool:
    place = match.place
    initials = len(node.name) <= 2 and node.name.isascii() and node.name not in ("uk", "us")  # `東京` is a whole name
    if node.category != Category.LOCATION or initials:
        return False
    if place.level <= Level.COUNTRY:  # few write a country as its code: `grd` is a camera, not Grenada
        return len(node.name) != 3 or not node.name.isascii() or node.name in ("usa", "uae")
    large = place.population >= FAMOUS * (1 if match.primary else 2)
    return large and (match.primary or place.level != Level.COUNTY) and not is_common_word(node.name)


def _support(index: int, usage: Usage, known: dict[int, int]) -> Support:
    support: Support = defaultdict(float)
    span = slice(*usage.shares.indptr[index : index + 2])
    for companion, share in zip(usage.shares.indices[span].tolist(), usage.shares.data[span].tolist(), strict=True):
        if companion != index and companion in known:
            for place in lineage(known[companion]):
                support[place.index] = max(support[place.index], share)
    return support


def _by_companions(node: TermGroup, matches: list[Match], support: Support, elsewhere: bool) -> Place | None:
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
    needed = 0.45 if unlikely or (is_common_word(node.name) and not node.capitalised) else 0.2
    backed = node.category == Category.LOCATION and backing(best.place) >= needed
    plain = best.primary or best.place.level < Level.COUNTY or best.place.population >= CITY
    doubted = elsewhere or _contradicted(best.place, support)
    evident = (is_famous(best, node) or _unique(node, matches)) and (not doubted or best.place.level <= Level.COUNTRY)
    return best.place if (backed and plain) or evident else None


def _unique(node: TermGroup, matches: list[Match]) -> bool:
    """A small town needs no company if nothing else has its name: no other place, word or surname."""
    word = node.name in lexicon.foreign_costs() or node.name in lexicon.surnames() or is_common_word(node.name)
    sure = node.category == Category.LOCATION and node.confidence >= 0.7 and len(node.name) >= 7
    return sure and matches[0].primary and len({match.place.parent for match in matches}) == 1 and not word


def _contradicted(place: Place, support: Support) -> bool:
    """Its companions mostly name another country, as those of `angeles` do not name the Philippines."""
    countries = {index: share for index, share in support.items() if gazetteer().place(index).level == Level.COUNTRY}
    own = max(countries.get(above.index, 0) for above in lineage(place.index))
    return max(countries.values(), default=0) > max(0.4, 5 * own)
