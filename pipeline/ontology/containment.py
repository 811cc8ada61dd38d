"""Places that may lie in one another, and the evidence about each pair."""

from functools import cache
from itertools import chain

import numpy as np

from pipeline.core.categories import Category
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, distance_km, unit_vectors
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_columns, as_pairs
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.placehood import described, fragments, is_area, known_place, only_one_word, placelike
from pipeline.ontology.positions import lineage
from pipeline.ontology.thresholds import CandidateLimits
from pipeline.ontology.toponyms import CITY

Homes = list[dict[int, float]]
"""For each node, the share of its photos that lie in each of the gazetteer's places."""


def propose_containment(features: ConceptFeatures, homes: Homes, scope: CandidateLimits) -> CandidatePairs:
    usage, prints, table = features.usage, features.footprints, gazetteer().rows
    places, listed = placelike(features), features.place >= 0
    level = np.where(listed, table["level"][features.place], -1)
    children = places & scope.covers(features) & (~listed | (level == Level.TOWN))
    # Parks and ranges straddle counties, so a county holds nothing.
    parents = places & (listed | (features.site & (usage.contributors >= 2))) & (level != Level.COUNTY)
    x, y = usage.companions(scope.least_share)
    together = parents[x] & children[y] & (listed[x] | (2 * usage.contributors[x] >= usage.contributors[y]))
    node_at = {node.place: index for index, node in enumerate(features.nodes) if node.place >= 0}
    by_position = (
        (node_at[place], child)
        for child in np.flatnonzero(children & ~listed).tolist()
        for place, share in homes[child].items()
        if share >= 0.5 and place in node_at
    )
    p, c = as_columns(chain(as_pairs(x[together], y[together]), by_position))
    people = table["population"][features.place]
    # GeoNames places its own towns, except that a village may be on an island or in a park, and a suburb in a city.
    suburb = (level[p] == Level.TOWN) & (people[p] > 5 * people[c])
    open_question = ~listed[c] | np.where(listed[p], suburb, people[c] < CITY)
    p, c = p[open_question], c[open_question]

    located = features.located[c] & (features.located[p] | listed[p])
    wide = listed[p] & (level[p] <= Level.REGION)
    spot = unit_vectors(table["lat"][features.place[p]], table["lon"][features.place[p]])
    km = np.where(listed[p], distance_km(spot, prints.centre[c]), features.km_apart(p, c))
    extent = np.where(listed[p], table["radius"][features.place[p]], prints.radius[p]) + 0.2
    at_home = np.array([homes[b].get(features.nodes[a].place, 0) for a, b in as_pairs(p, c)])
    inside = np.where(wide, at_home, 1 / (1 + ((km + prints.core[c] / 2) / (1.5 * extent + 1)) ** 3))
    share, back = usage.share(p, c), usage.share(c, p)
    narrow = ~wide | (extent < 40)
    split, shortened = fragments(features)
    area = features.column(is_area)
    known = features.column(known_place)
    headed = features.column(lambda node: bool(node.anchor and node.anchor.head))
    one_word = features.column(only_one_word) & ~listed
    location, unsure = features.within(Category.LOCATION), (1 - features.confidence) * (1 - features.gathered)
    larger = np.log10(usage.contributors[p].clip(1) / usage.contributors[c]).clip(-1, 1.5)
    destination = (
        features.gathered[p] * (np.log10(usage.contributors[p].clip(1)) / 2).clip(0, 1) * narrow * larger.clip(0, 1)
    )
    destination *= (np.log10(extent) / 0.6).clip(0, 1) * ~listed[p]
    evidence = {
        "bias": np.ones(len(p)),
        "co-occurrence: share": share * np.sqrt(features.trust[c]),
        "co-occurrence: share, no positions": share * ~located,
        "co-occurrence: share, small parent": share * narrow * features.trust[c],
        "co-occurrence: reverse share": np.sqrt(back) * narrow,
        "co-occurrence: parent more used": larger * narrow,
        "co-occurrence: contributors": features.trust[c],
        "co-occurrence: one contributor": usage.contributors[c] == 1,
        "co-occurrence: a well-used name": np.log10(usage.contributors[c]).clip(0, 2.5) * features.named[c] * wide,
        "co-occurrence: parent's contributors": (1 - features.trust[p]) * narrow * ~listed[p],
        "geography: no positions": ~located,
        "geography: inside": inside * located,
        "geography: outside": (inside < 0.3) * located,
        "geography: parent wider": np.log10(extent / (prints.radius[c] + 0.2)).clip(-1, 1) * located * narrow,
        "geography: child gathered": features.gathered[c],
        "geography: child is a spot": np.exp(-prints.core[c] / 2) * located * (features.trust[c] - 1 / 3),
        "geography: parent is a destination": destination,
        "geography: inside a destination, and tagged with it": destination * inside * np.sqrt(share),
        "geography: child scattered": features.scattered[c],
        "geography: parent scattered": features.scattered[p],
        "geography: child outside the town": (level[p] == Level.TOWN) * located * (km > extent + 3),
        "geography: parent is a spot": (extent < 1.5) * located * ~listed[p],
        "geography: parent is a region": wide,
        "geography: parent is a town": level[p] == Level.TOWN,
        "geography: parent is a village": (level[p] == Level.TOWN) & (people[p] < CITY),
        "geography: a town there has its name": features.each(_has_namesake, p, c) * ~features.common[c] * ~listed[c],
        "geography: child is a town": listed[c],
        "category: child is a location": location[c],
        "category: child unclassified": features.category[c] == 0,
        "category: child unsure": unsure[c],
        "category: child named": features.named[c],
        "category: parent is a location": location[p] & ~listed[p],
        "category: parent unsure": unsure[p] * ~listed[p],
        "category: parent named": features.named[p] & ~listed[p],
        "wordnet: child is a common word": features.common[c],
        "wordnet: parent is a common word": features.common[p],
        "wordnet: part of": features.each(_part_of, p, c),
        "wordnet: child is a known place": known[c],
        "wordnet: child is a known place, parent small": known[c] * narrow * (level[p] != Level.TOWN),
        "words: child has a head noun": headed[c],
        "words: child is a name with a head noun": headed[c] & features.named[c] & ~area[c],
        "words: child is described": features.column(described)[c],
        "words: child is one word": one_word[c],
        "words: child is half a name": split[c],
        "words: child is a shortened name": shortened[c],
        "words: parent is half a name": split[p] * ~listed[p],
        "words: child is an area": area[c] * narrow,
        "words: parent is an area": area[p] * narrow,
        "words: parent has another head noun": headed[p] & ~area[p],
        "words: child repeats parent": features.each(lambda a, b: bool(a.name) and a.name in b.name, p, c) * narrow,
        "words: parent repeats child": features.each(lambda a, b: b.name in a.name, p, c),
        "words: names overlap": features.each(_overlap, p, c) * narrow * (area[c] | ~headed[c]),
    }
    return CandidatePairs(p, c, evidence)


def find_homes(features: ConceptFeatures, photo_places: Column) -> Homes:
    """`photo_places` has the place that each photo lies in."""
    homes: Homes = [{} for _ in features.nodes]
    sample, wanted = features.footprints.sample.tocoo(), placelike(features)
    kept = wanted[sample.row] & (photo_places[sample.col] >= 0)
    keys, key = np.unique(sample.row[kept].astype(np.int64) << 32 | photo_places[sample.col[kept]], return_inverse=True)
    for both, share in zip(keys.tolist(), np.bincount(key, sample.data[kept]).tolist(), strict=True):
        for place in lineage(both & 0xFFFFFFFF):
            homes[both >> 32][place.index] = homes[both >> 32].get(place.index, 0) + share
    return homes


def _part_of(whole: TermGroup, part: TermGroup) -> bool:
    wholes = part.anchor.synset.part_of if part.anchor and not part.anchor.head else ()
    return any(whole.label in wordnet().synset(known).lemmas for known in wholes)


def _has_namesake(region: TermGroup, node: TermGroup) -> bool:
    return region.place >= 0 and region.place in _regions_with(node.name)


@cache
def _regions_with(name: str) -> set[int]:
    towns = (match.place for match in gazetteer().find(name)[:20] if match.primary)
    return {place.index for town in towns for place in lineage(town.index) if place.level == Level.REGION}


def _overlap(a: TermGroup, b: TermGroup) -> float:
    return len(set(a.words) & set(b.words)) / max(len(a.words), len(b.words), 1)
