"""Places that may lie in one another, and the evidence about each pair."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy.sparse import diags_array

from pipeline.core.categories import Category
from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, distance_km
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_columns, as_pairs
from pipeline.ontology.containing_names import name_evidence, says_so, wholes
from pipeline.ontology.homes import Homes
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_names import places_called
from pipeline.ontology.place_words import ends_in_area, is_area, is_known_place
from pipeline.ontology.positions import lineage
from pipeline.ontology.thresholds import CandidateLimits
from pipeline.ontology.toponyms import CITY, is_famous

POSSIBLE = 0.1  # a name that is less likely than this to be a place is in no pair
IN_COUNTRY = 0.85  # of its photos; the Alps lie in Europe, and in no country


def propose_containment(
    features: ConceptFeatures, homes: Homes, placehood: Column, scope: CandidateLimits
) -> CandidatePairs:
    """`placehood` has the probability that each node is one particular place."""
    usage, prints, table = features.usage, features.footprints, gazetteer().rows
    p, c = _pairs(features, homes, placehood >= POSSIBLE, scope)
    place, listed = features.place, features.place >= 0
    level, people = np.where(listed, table["level"][place], -1), table["population"][place]
    located = features.located[c] & (features.located[p] | listed[p])
    wide, town = listed[p] & (level[p] <= Level.REGION), level[p] == Level.TOWN
    km = np.where(listed[p], distance_km(gazetteer().centres(place[p]), prints.centre[c]), features.km_apart(p, c))
    extent = np.where(listed[p], table["radius"][place[p]], prints.radius[p]) + 0.2
    at_home, known = homes.share(c, place[p].clip(0)) * listed[p], homes.known_at(c, place[p].clip(0))
    inside = np.where(wide, at_home, 1 / (1 + ((km + prints.core[c] / 2) / (1.5 * extent + 1)) ** 3)) * located
    by_tags = at_home * np.sqrt(known) * ~located
    share, back = usage.share(p, c), usage.share(c, p)
    narrow = ~wide | (extent < 40)
    area, famous = _areas(features, np.union1d(p, c)), features.column(is_known_place)
    called, called_back = np.sqrt(homes.called(p, c)) * narrow, np.sqrt(homes.called(c, p)) * narrow
    larger = np.log10(usage.contributors[p].clip(1) / usage.contributors[c]).clip(-1, 1.5)
    destination = features.gathered[p] * (np.log10(usage.contributors[p].clip(1)) / 2).clip(0, 1) * larger.clip(0, 1)
    destination *= (np.log10(extent) / 0.6).clip(0, 1) * ~listed[p]
    doubt = -np.log(placehood.clip(POSSIBLE))
    surely = -np.log(1.01 - placehood) / 2
    regional = (usage.shares @ diags_array(1.0 * (level == Level.REGION))).max(axis=1).toarray().ravel()
    # An unknown name that is used far apart is seldom one wide place, and oftener several: `Market Street`.
    astray = (1 - homes.unity(Level.REGION)) * ~famous
    evidence = {
        "bias": np.ones(len(p)),
        "place: child may be none": doubt[c],
        "place: child surely is one": surely[c],
        "place: child surely is one, parent a region": surely[c] * wide * at_home,
        "place: parent may be none": doubt[p],
        "co-occurrence: share": share * np.sqrt(features.trust[c]),
        "co-occurrence: share, no positions": share * ~located,
        "co-occurrence: share, small parent": share * narrow * features.trust[c],
        "co-occurrence: reverse share": np.sqrt(back) * narrow,
        "co-occurrence: parent more used": larger * narrow,
        "co-occurrence: contributors": features.trust[c],
        "co-occurrence: parent's contributors": (1 - features.trust[p]) * ~listed[p],
        "co-occurrence: its place tags lie inside": by_tags,
        "co-occurrence: its place tags lie in the region": by_tags * wide,
        "geography: its spot goes by the parent's name": called,
        "geography: its spot goes by an area's name": called * area[p],
        "geography: the parent's spots go by its name": called_back,
        "geography: its spot is known by its own name": np.sqrt(homes.called(c, c)) * narrow,
        "geography: its spot has the parent's name more": (called > 1.5 * called_back) * called,
        "co-occurrence: tagged with another region": (level[p] == Level.REGION) * (regional[c] - share).clip(0),
        "co-occurrence: one contributor": usage.contributors[c] == 1,
        "geography: no positions": ~located,
        "geography: no positions, parent a landmark": ~located & ~listed[p],
        "geography: inside": inside,
        "geography: outside": (inside < 0.3) * located,
        "geography: across its border": wide * (1 - at_home) * (known > 0),
        "geography: parent wider": np.log10(extent / (prints.radius[c] + 0.2)).clip(-1, 1) * located * narrow,
        "geography: parent is a destination": destination,
        "geography: inside a destination, and tagged with it": destination * inside * np.sqrt(share),
        "geography: child scattered": features.scattered[c],
        "geography: parent scattered": features.scattered[p],
        "geography: child outside the town": town * located * (km > extent + 3),
        "geography: parent is a spot": (extent < 1.5) * located * ~listed[p],
        "geography: parent is a region": wide,
        "geography: parent is a country": wide & (level[p] < Level.REGION),
        "geography: a country, and child in several regions": (level[p] == Level.COUNTRY) * astray[c],
        "geography: no positions, parent a building": ~located & features.within(Category.ARTIFACT)[p],
        "geography: parent is a town": town,
        "geography: parent is a village": town & (people[p] < CITY),
        "geography: child is a town": listed[c],
        "wordnet: child is a known place, parent small": famous[c] * narrow,
        "words: child is an area": area[c] * narrow,
        "words: parent is an area": area[p] * narrow,
        "words: an area, and the child inside": area[p] * narrow * inside * ~area[c],
        "geography: child is wide": np.log10(prints.radius[c] / 10 + 1).clip(0, 1) * located * narrow,
    }
    return CandidatePairs(p, c, evidence | name_evidence(features, homes, p, c, narrow, located))


def _pairs(features: ConceptFeatures, homes: Homes, places: Column, scope: CandidateLimits) -> tuple[Column, Column]:
    usage, table, listed = features.usage, gazetteer().rows, features.place >= 0
    level, people = np.where(listed, table["level"][features.place], -1), table["population"][features.place]
    children = places & scope.covers_places(features) & (~listed | (level == Level.TOWN))
    # Companions that speak against the famous Toronto do not show that there is another in their own country.
    unsettled = np.flatnonzero(children & ~listed & ~features.located)
    children[unsettled] = [not _has_famous_namesake(features.nodes[index]) for index in unsettled.tolist()]
    parents = places & (listed | (features.site & (usage.contributors >= 2)))
    x, y = usage.companions(scope.least_share)
    together = parents[x] & children[y] & (listed[x] | (2 * usage.contributors[x] >= usage.contributors[y]))
    node_at = np.full(len(table), -1)
    node_at[features.place[listed]] = np.flatnonzero(listed)
    child, home = homes.mostly_in(children & ~listed)
    by_name = _by_name(features, np.flatnonzero(children & ~listed), parents, node_at)
    here = homes.territories.tocoo()
    named_so = (here.data >= 0.2) & children[here.row] & parents[here.col] & ~listed[here.col]
    named_so &= usage.contributors[here.col] > usage.contributors[here.row]
    by_position = chain(as_pairs(node_at[home], child), as_pairs(here.col[named_so], here.row[named_so]))
    p, c = as_columns(chain(as_pairs(x[together], y[together]), by_position, by_name))
    p, c = p[p >= 0], c[p >= 0]
    # GeoNames places its own towns, except that a village may be on an island or in a park, and a suburb in a city.
    suburb = (level[p] == Level.TOWN) & (people[p] > 5 * people[c])
    # The town at a park's gate is tagged on photos of the park, but they were not taken in the town.
    away = (
        distance_km(gazetteer().centres(features.place), features.footprints.centre) - table["radius"][features.place]
    )
    village = (people < CITY) & features.located & (away < 2)
    open_question = ~listed[c] | np.where(listed[p], suburb, village[c])
    country = gazetteer().at_level(features.place[p], Level.COUNTRY)
    abroad = (country >= 0) & (homes.known[c, Level.COUNTRY] > 0.3) & (homes.share(c, country.clip(0)) < IN_COUNTRY)
    # Parks and ranges straddle counties, so a county holds only what says that it lies there.
    kept = open_question & ((~abroad & (level[p] != Level.COUNTY)) | (features.each(says_so, p, c) > 0))
    return p[kept], c[kept]


def _has_famous_namesake(node: TermGroup) -> bool:
    return node.within < 0 and any(is_famous(match, node) for match in places_called(node.name)[:1])


def _by_name(
    features: ConceptFeatures, children: Column, parents: Column, node_at: Column
) -> Iterator[tuple[int, int]]:
    """The places that a name holds, as in `London Bridge` and `Richmond, Richmond Hill`, and those around them."""
    called = {features.nodes[index].name: index for index in np.flatnonzero(parents)[::-1].tolist()}
    for child in children.tolist():
        node = features.nodes[child]
        for place in {node.within, int(features.mention[child])} - {-1}:
            yield from ((int(node_at[above.index]), child) for above in lineage(place))
        wider = [node.broader] if node.broader and node.within < 0 else map(squash, wholes(node))
        yield from ((called[name], child) for name in wider if name in called)


def _areas(features: ConceptFeatures, chosen: Column) -> Column:
    """Those of the chosen nodes that are areas by name, or are short for one: `acadia` for Acadia National Park."""
    column, contributors = np.zeros(len(features.nodes), np.bool_), features.usage.contributors
    column[chosen] = [is_area(features.nodes[index]) for index in chosen.tolist()]
    full = {features.nodes[index].words: contributors[index] for index in np.flatnonzero(column)[::-1].tolist()}
    stems = {"".join(words[:-2]): count for words, count in full.items()}
    for index in chosen.tolist():
        node = features.nodes[index]
        merged = any(ends_in_area(term) for term in node.terms[1:4] if term.startswith(f"tag:{node.name}"))
        column[index] |= merged or stems.get(node.name, 0) * 4 > contributors[index]
    return column
