"""Places that may lie in one another, and the evidence about each pair."""

from functools import cache
from itertools import chain

import numpy as np

from pipeline.categories import Category
from pipeline.knowledge.gazetteer import Level, distance_km, gazetteer, unit_vectors
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.nodes import Node
from pipeline.ontology.placehood import described, fragments, is_area, known_place, only_one_word, placelike
from pipeline.ontology.positions import lineage
from pipeline.ontology.survey import Column, Proposals, Survey, as_columns, as_pairs
from pipeline.ontology.thresholds import Scope
from pipeline.ontology.toponyms import CITY

Homes = list[dict[int, float]]
"""For each node, the share of its photos that lie in each of the gazetteer's places."""


def propose_containment(survey: Survey, homes: Homes, scope: Scope) -> Proposals:
    usage, prints, table = survey.usage, survey.footprints, gazetteer().rows
    places, listed = placelike(survey), survey.place >= 0
    level = np.where(listed, table["level"][survey.place], -1)
    children = places & scope.covers(survey) & (~listed | (level == Level.TOWN))
    # Parks and ranges straddle counties, so a county holds nothing.
    parents = places & (listed | (survey.site & (usage.voices >= 2))) & (level != Level.COUNTY)
    x, y = usage.companions(scope.least_share)
    together = parents[x] & children[y] & (listed[x] | (2 * usage.voices[x] >= usage.voices[y]))
    node_at = {node.place: index for index, node in enumerate(survey.nodes) if node.place >= 0}
    by_position = (
        (node_at[place], child)
        for child in np.flatnonzero(children & ~listed).tolist()
        for place, share in homes[child].items()
        if share >= 0.5 and place in node_at
    )
    p, c = as_columns(chain(as_pairs(x[together], y[together]), by_position))
    people = table["population"][survey.place]
    # GeoNames places its own towns, except that a village may be on an island or in a park, and a suburb in a city.
    suburb = (level[p] == Level.TOWN) & (people[p] > 5 * people[c])
    open_question = ~listed[c] | np.where(listed[p], suburb, people[c] < CITY)
    p, c = p[open_question], c[open_question]

    located = survey.located[c] & (survey.located[p] | listed[p])
    wide = listed[p] & (level[p] <= Level.REGION)
    spot = unit_vectors(table["lat"][survey.place[p]], table["lon"][survey.place[p]])
    km = np.where(listed[p], distance_km(spot, prints.centre[c]), survey.km_apart(p, c))
    extent = np.where(listed[p], table["radius"][survey.place[p]], prints.radius[p]) + 0.2
    at_home = np.array([homes[b].get(survey.nodes[a].place, 0) for a, b in as_pairs(p, c)])
    inside = np.where(wide, at_home, 1 / (1 + ((km + prints.core[c] / 2) / (1.5 * extent + 1)) ** 3))
    share, back = usage.share(p, c), usage.share(c, p)
    narrow = ~wide | (extent < 40)
    split, shortened = fragments(survey)
    area = survey.column(is_area)
    known = survey.column(known_place)
    headed = survey.column(lambda node: bool(node.anchor and node.anchor.head))
    one_word = survey.column(only_one_word) & ~listed
    location, unsure = survey.within(Category.LOCATION), (1 - survey.confidence) * (1 - survey.gathered)
    larger = np.log10(usage.voices[p].clip(1) / usage.voices[c]).clip(-1, 1.5)
    destination = survey.gathered[p] * (np.log10(usage.voices[p].clip(1)) / 2).clip(0, 1) * narrow * larger.clip(0, 1)
    destination *= (np.log10(extent) / 0.6).clip(0, 1) * ~listed[p]
    evidence = {
        "bias": np.ones(len(p)),
        "co-occurrence: share": share * np.sqrt(survey.trust[c]),
        "co-occurrence: share, no positions": share * ~located,
        "co-occurrence: share, small parent": share * narrow * survey.trust[c],
        "co-occurrence: reverse share": np.sqrt(back) * narrow,
        "co-occurrence: parent more used": larger * narrow,
        "co-occurrence: voices": survey.trust[c],
        "co-occurrence: one voice": usage.voices[c] == 1,
        "co-occurrence: a well-used name": np.log10(usage.voices[c]).clip(0, 2.5) * survey.named[c] * wide,
        "co-occurrence: parent's voices": (1 - survey.trust[p]) * narrow * ~listed[p],
        "geography: no positions": ~located,
        "geography: inside": inside * located,
        "geography: outside": (inside < 0.3) * located,
        "geography: parent wider": np.log10(extent / (prints.radius[c] + 0.2)).clip(-1, 1) * located * narrow,
        "geography: child gathered": survey.gathered[c],
        "geography: child is a spot": np.exp(-prints.core[c] / 2) * located * (survey.trust[c] - 1 / 3),
        "geography: parent is a destination": destination,
        "geography: inside a destination, and tagged with it": destination * inside * np.sqrt(share),
        "geography: child scattered": survey.scattered[c],
        "geography: parent scattered": survey.scattered[p],
        "geography: child outside the town": (level[p] == Level.TOWN) * located * (km > extent + 3),
        "geography: parent is a spot": (extent < 1.5) * located * ~listed[p],
        "geography: parent is a region": wide,
        "geography: parent is a town": level[p] == Level.TOWN,
        "geography: parent is a village": (level[p] == Level.TOWN) & (people[p] < CITY),
        "geography: a town there has its name": survey.each(_has_namesake, p, c) * ~survey.common[c] * ~listed[c],
        "geography: child is a town": listed[c],
        "category: child is a location": location[c],
        "category: child unclassified": survey.category[c] == 0,
        "category: child unsure": unsure[c],
        "category: child named": survey.named[c],
        "category: parent is a location": location[p] & ~listed[p],
        "category: parent unsure": unsure[p] * ~listed[p],
        "category: parent named": survey.named[p] & ~listed[p],
        "wordnet: child is a common word": survey.common[c],
        "wordnet: parent is a common word": survey.common[p],
        "wordnet: part of": survey.each(_part_of, p, c),
        "wordnet: child is a known place": known[c],
        "wordnet: child is a known place, parent small": known[c] * narrow * (level[p] != Level.TOWN),
        "words: child has a head noun": headed[c],
        "words: child is a name with a head noun": headed[c] & survey.named[c] & ~area[c],
        "words: child is described": survey.column(described)[c],
        "words: child is one word": one_word[c],
        "words: child is half a name": split[c],
        "words: child is a shortened name": shortened[c],
        "words: parent is half a name": split[p] * ~listed[p],
        "words: child is an area": area[c] * narrow,
        "words: parent is an area": area[p] * narrow,
        "words: parent has another head noun": headed[p] & ~area[p],
        "words: child repeats parent": survey.each(lambda a, b: bool(a.name) and a.name in b.name, p, c) * narrow,
        "words: parent repeats child": survey.each(lambda a, b: b.name in a.name, p, c),
        "words: names overlap": survey.each(_overlap, p, c) * narrow * (area[c] | ~headed[c]),
    }
    return Proposals(p, c, evidence)


def find_homes(survey: Survey, photo_places: Column) -> Homes:
    """`photo_places` has the place that each photo lies in."""
    homes: Homes = [{} for _ in survey.nodes]
    sample, wanted = survey.footprints.sample.tocoo(), placelike(survey)
    kept = wanted[sample.row] & (photo_places[sample.col] >= 0)
    keys, key = np.unique(sample.row[kept].astype(np.int64) << 32 | photo_places[sample.col[kept]], return_inverse=True)
    for both, share in zip(keys.tolist(), np.bincount(key, sample.data[kept]).tolist(), strict=True):
        for place in lineage(both & 0xFFFFFFFF):
            homes[both >> 32][place.index] = homes[both >> 32].get(place.index, 0) + share
    return homes


def _part_of(whole: Node, part: Node) -> bool:
    wholes = part.anchor.synset.part_of if part.anchor and not part.anchor.head else ()
    return any(whole.label in wordnet().synset(known).lemmas for known in wholes)


def _has_namesake(region: Node, node: Node) -> bool:
    return region.place >= 0 and region.place in _regions_with(node.name)


@cache
def _regions_with(name: str) -> set[int]:
    towns = (match.place for match in gazetteer().find(name)[:20] if match.primary)
    return {place.index for town in towns for place in lineage(town.index) if place.level == Level.REGION}


def _overlap(a: Node, b: Node) -> float:
    return len(set(a.words) & set(b.words)) / max(len(a.words), len(b.words), 1)
