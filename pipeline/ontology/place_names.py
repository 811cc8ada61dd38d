"""The places in GeoNames that a name could mean, going by its letters alone."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, Match
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.positions import lineage

NAMESAKES = 40  # looked at, the likeliest first
_RANKS = {"state": Level.REGION, "province": Level.REGION, "county": Level.COUNTY, "city": Level.TOWN}
_RANKS["co"] = Level.COUNTY


def places_called(name: str) -> list[Match]:
    found = _find(name)
    if len(name) <= 3 and name.isascii():  # GeoNames lists airport codes as names of towns
        return [match for match in found if match.place.level < Level.COUNTY or match.place.population > 5_000_000]
    return found


def qualified_places(words: tuple[str, ...]) -> list[Match]:
    """For names that say where or what the place is: `portland or`, `italy pisa`, `washington state`, `co kerry`."""
    name = "".join(words)
    found: list[Match] = []
    for count, cut in enumerate(accumulate(map(len, words[:-1][:6])), 1):
        start, end = name[:cut], name[cut:]
        found += _qualified(_find(start), start, end) or _qualified(_find(end), end, start)
        if not found and 1 < count < 5 and _areas_called(end):  # `pisa tuscany italy`
            found += _qualified(qualified_places(words[:count]), start, end)
    return found or (_qualified(_find(name[:-2]), name[:-2], name[-2:]) if len(name) > 5 else [])


def mentioned_places(nodes: Sequence[TermGroup], adjectives: bool = False) -> Iterator[int]:
    """For each node, the narrowest place of the library's that is part of its name, as in `sydney harbour`, or -1."""
    called: dict[str, int] = {}
    for node in (node for node in reversed(nodes) if node.place >= 0):
        # Iceland has a region called South.
        for place in (one for one in lineage(node.place) if one.level <= Level.COUNTRY or not is_common_word(one.name)):
            called |= dict.fromkeys(map(squash, (place.name, *(place.adjectives if adjectives else ()))), place.index)
        if not is_common_word(node.name):
            called[node.name] = node.place
    levels = gazetteer().rows["level"]
    for node in nodes:
        words = node.words if len(node.words) > 1 and node.place < 0 else ()
        found = [called[run] for at in range(len(words)) for run in accumulate(words[at : at + 3]) if run in called]
        yield max(found, key=levels.item) if found else -1


def _qualified(matches: list[Match], name: str, qualifier: str) -> list[Match]:
    if _RANKS.get(qualifier) == Level.COUNTY:
        matches = [*matches, *_find(f"county{name}"), *_find(f"{name}county")]
    if qualifier in _RANKS:
        return [match for match in matches if match.place.level == _RANKS[qualifier]]
    wider = _areas_called(qualifier) if matches else ()
    return [match for match in matches if any(place.index in wider for place in lineage(match.place.index))]


@cache
def _areas_called(name: str) -> set[int]:
    """A country's code is too easily the end of a word."""
    levels = (Level.REGION,) if len(name) == 2 and name != "uk" else (Level.COUNTRY, Level.REGION)
    return {match.place.index for match in _find(name)[:3] if match.place.level in levels}


@cache
def _find(name: str) -> list[Match]:
    return gazetteer().find(name, NAMESAKES)
