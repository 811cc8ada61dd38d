"""Signs that a name is, or is not, that of one particular place. That its photos gather is only one of them."""

import numpy as np

from pipeline.classify.catalogue import is_inverted_name
from pipeline.core.categories import Category
from pipeline.core.terms import tag_of
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, distance_km
from pipeline.ontology import place_words
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures
from pipeline.ontology.homes import Homes
from pipeline.ontology.model import Judge
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_names import places_called
from pipeline.ontology.toponyms import DAY_TRIP_KM


def placelike(features: ConceptFeatures) -> Column:
    """The nodes that may be one particular place."""
    unknown = features.within(None) & ~features.common & (features.gathered > 0.3)
    # Many towns are called after someone, and the classifier may know only the person.
    unknown |= features.within(Category.PERSON) & features.column(place_words.is_one_word) & (features.gathered > 0.6)
    particular = features.named | ~features.common & (features.gathered > 0.3) | (features.gathered > 0.5)
    possible = np.flatnonzero((features.site & particular) | unknown | (features.place >= 0))
    found = np.zeros(len(features.nodes), np.bool_)
    found[possible] = [not _is_something_else(features.nodes[index]) for index in possible.tolist()]
    return found


def propose_places(features: ConceptFeatures, homes: Homes) -> CandidatePairs:
    """The evidence about each name that may be a place and is not in GeoNames, as a pair with itself."""
    chosen = placelike(features)
    at = np.flatnonzero(chosen & (features.place < 0))
    nodes, usage, prints = [features.nodes[index] for index in at.tolist()], features.usage, features.footprints
    signs = [place_words.signs(node) for node in nodes]
    fields = place_words.WordSigns._fields
    words = dict(zip(fields, np.array(signs, float).reshape(len(at), len(fields)).T, strict=True))
    located, trust, people = features.located[at], features.trust[at], usage.contributors[at].clip(1)
    location, named, gathered = features.within(Category.LOCATION)[at], features.named[at], features.gathered[at]
    nouned = np.maximum(words["ends_in_place_noun"], words["opens_with_place_noun"])
    split, shortened = (column[at] for column in _fragments(features, chosen))
    far = np.sqrt(prints.beyond(DAY_TRIP_KM)[at])
    source = np.array([node.source for node in nodes], str)
    evidence = {
        "bias": np.ones(len(at)),
        "category: location": location,
        "category: location, sure": location * (features.confidence[at] - 0.5),
        "category: natural": features.within(Category.OBJECT)[at],
        "category: unclassified": features.category[at] == 0,
        "category: sure": (features.confidence[at] - 0.5) * ~location,
        "category: named": named,
        "category: named, with a place noun": named * nouned,
        "category: by GeoNames": source == "geonames",
        "category: by Wikipedia": source == "wikipedia",
        "category: by its use alone": np.isin(source, ("library", "positions", "pattern")),
        "wordnet: a common word": features.common[at],
        "wordnet: a known place": np.array([place_words.is_known_place(node) for node in nodes]),
        **{f"words: {name.replace('_', ' ')}": column for name, column in words.items()},
        "words: a place noun after a rare word": nouned * (1 - words["everyday_words"]),
        "words: half a name": split,
        "words: a shortened name": shortened,
        "words: holds a place's name": features.mention[at] >= 0,
        "words: a place's name and no place noun": (features.mention[at] >= 0) * (1 - nouned),
        "words: says where it lies": np.array([node.within >= 0 for node in nodes]),
        "geography: no positions": ~located,
        "geography: gathered": gathered,
        "geography: gathered, with a place noun": gathered * nouned,
        "geography: gathered, everyday words": gathered * words["everyday_words"],
        "geography: a spot": np.exp(-prints.core[at] / 2) * located * (trust - 1 / 3),
        "geography: scattered": features.scattered[at],
        "geography: also used far away": far,
        "geography: also used far away, everyday words": far * np.maximum(words["everyday_words"], words["one_word"]),
        "geography: gathered, one word": gathered * words["one_word"],
        "words: a side of a place": (features.mention[at] >= 0) * words["opens_with_a_direction"],
        "geography: in several countries": 1 - homes.unity(Level.COUNTRY)[at],
        "geography: in several regions": 1 - homes.unity(Level.REGION)[at],
        "geography: a town nearby has its name": _near_namesake(features, at) * ~features.common[at],
        "geography: named by many at its spot": np.sqrt(homes.called(at, at)) * trust,
        "co-occurrence: contributors": trust,
        "co-occurrence: many contributors": np.log10(people).clip(0, 2.5) * named,
        "co-occurrence: one contributor": people == 1,
        "co-occurrence: one contributor, no place noun": (people == 1) * (1 - nouned),
        "co-occurrence: among many tags": np.log10(usage.shares.sum(axis=1)[at].clip(1)) - 1,
    }
    return CandidatePairs(at, at, evidence)


def placehood(features: ConceptFeatures, proposals: CandidatePairs, judge: Judge) -> Column:
    """For each node, the probability that it is one particular place."""
    chances = (features.place >= 0).astype(float)
    chances[proposals.first] = judge.probabilities(proposals.evidence, proposals.first, proposals.second, {})
    return chances


def _is_something_else(node: TermGroup) -> bool:
    """A heading, a star, or a person as a catalogue writes one."""
    person = node.capitalised and node.within < 0 and is_inverted_name((tag_of(node.terms[0]) or "").title())
    return node.place < 0 and (person or node.seed is not None or place_words.is_in_the_sky(node))


def _fragments(features: ConceptFeatures, chosen: Column) -> tuple[Column, Column]:
    """How often each word comes with the other half of a name (`san` `diego`), and with a name that has it in it."""
    names = {node.name for node in features.nodes if len(node.words) > 1 or node.place >= 0}
    x, y = features.usage.companions(0.2)
    single = features.column(place_words.is_one_word) & chosen & (features.place < 0)
    x, y = x[single[y]], y[single[y]]
    shares = features.usage.share(x, y)
    joined = features.each(lambda a, b: a.name + b.name in names or b.name + a.name in names, x, y)
    inside = features.each(lambda a, b: len(a.words) > 1 and b.name in a.words, x, y)
    split, shortened = np.zeros((2, len(features.nodes)))
    np.maximum.at(split, y, shares * joined)
    np.maximum.at(shortened, y, shares * inside)
    return split, shortened


def _near_namesake(features: ConceptFeatures, at: Column) -> Column:
    found = np.zeros(len(at), np.bool_)
    for number in np.flatnonzero(features.located[at]).tolist():
        if towns := [match.place.index for match in places_called(features.nodes[at[number]].name)]:
            km = distance_km(gazetteer().centres(np.array(towns)), features.footprints.centre[at[number]])
            found[number] = km.min() < DAY_TRIP_KM
    return found
