"""What two places' names say of whether one lies in the other."""

import numpy as np
from rapidfuzz import fuzz

from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.concept_features import Column, ConceptFeatures, as_pairs
from pipeline.ontology.homes import Homes
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_words import (
    is_a_side,
    is_expanse,
    is_island,
    is_line,
    is_one_word,
    is_protected,
    place_noun,
)
from pipeline.ontology.positions import lineage


def name_evidence(
    features: ConceptFeatures, homes: Homes, p: Column, c: Column, narrow: Column, located: Column
) -> dict[str, Column]:
    """`narrow` marks the pairs whose parent is smaller than a region, and `located` those that have positions."""
    place, mention, levels = features.place[p], features.mention[c], gazetteer().rows["level"]
    listed = place >= 0
    level, region = np.where(listed, levels[place], -1), gazetteer().above(place, Level.REGION).clip(0)
    line, expanse, side = map(features.column, (is_line, is_expanse, is_a_side))
    island, protected = features.column(is_island), features.column(is_protected)
    stated = features.column(lambda node: node.within >= 0)[c]
    names_parent, names_within = (mention == place) & listed, _lies_in(mention, place)
    names_wider = ~names_within & (mention >= 0) & (levels[mention] <= Level.REGION)
    names_town = names_parent & (level == Level.TOWN)
    part_of = features.each(_part_of, p, c)
    part_of_another = features.each(lambda _, part: bool(wholes(part)), p, c) * (1 - part_of)
    return {
        "wordnet: part of": part_of,
        "words: child says that it lies there": features.each(says_so, p, c),
        "words: child says that it lies elsewhere": stated * ~listed,
        "words: parent is a road or a river": line[p],
        "words: parent is an island": island[p] * ~island[c] * ~listed,
        "words: protected land on an island": island[p] * protected[c],
        "words: parent is protected land": protected[p] * ~protected[c] * ~expanse[c] * ~listed,
        "words: child is protected land": protected[c] * narrow * ~island[p],
        "words: child is the parent's valley or the like": features.each(_is_called_after, p, c)
        * ~listed
        * ~expanse[c],
        "words: child is a road or a river": line[c] * narrow,
        "words: child is everyday words": features.column(_is_everyday)[c],
        "words: child is a word in the dictionary": features.common[c],
        "words: child is one word": features.column(is_one_word)[c],
        "words: child is one word, parent a landmark": features.column(is_one_word)[c] * ~listed,
        "words: child is an expanse": expanse[c] * ~names_parent * (level != Level.COUNTRY),
        "words: child is a side of something else": side[c] * (mention >= 0) * ~names_within,
        "words: child names a wider place": names_wider,
        "words: child names a place in the parent": names_within * ~names_parent,
        "words: child names the town, and lies in its region": names_town * homes.share(c, region) * ~located,
        "words: nearly the parent's name": features.each(_nearly_same, p, c),
        "wordnet: child is part of something else": part_of_another * (level > Level.COUNTRY),
        "words: child repeats parent": features.each(lambda a, b: bool(a.name) and a.name in b.name, p, c) * narrow,
        "words: parent repeats child": features.each(lambda a, b: b.name in a.name, p, c),
        "words: names overlap": features.each(_overlap, p, c) * narrow * ~listed,
    }


def _is_called_after(whole: TermGroup, part: TermGroup) -> bool:
    """Yosemite Valley is in Yosemite, but Yosemite Park is Yosemite."""
    noun = part.words[-1]
    return part.name == whole.name + noun and noun != "park" and place_noun(noun, "head") is not None


def _is_everyday(node: TermGroup) -> bool:
    """`frozen waterfall` may only describe a place."""
    return len(node.words) == 2 and node.place < 0 and all(map(is_common_word, node.words))


def says_so(whole: TermGroup, part: TermGroup) -> bool:
    if part.within >= 0:
        return any(above.index == whole.place for above in lineage(part.within))
    return bool(part.broader) and part.broader == whole.name


def _lies_in(places: Column, wider: Column) -> Column:
    """Both are in the gazetteer, or negative."""
    found = [a >= 0 and any(above.index == b for above in lineage(a)) for a, b in as_pairs(places, wider)]
    return np.array(found, np.bool_)


def wholes(node: TermGroup) -> list[str]:
    """The names of what WordNet has it as a part of."""
    found = node.anchor.synset.part_of if node.anchor and not node.anchor.head else ()
    return [name for whole in found for name in wordnet().synset(whole).lemmas]


def _part_of(whole: TermGroup, part: TermGroup) -> bool:
    return whole.label in wholes(part)


def _nearly_same(a: TermGroup, b: TermGroup) -> bool:
    """Abruzzi is not in Abruzzo, nor Rhône Alpes in Auvergne-Rhône-Alpes."""
    one, other = squash(a.label), b.name
    return other in one or (one not in other and fuzz.ratio(one, other) >= 70)


def _overlap(a: TermGroup, b: TermGroup) -> float:
    return len(set(a.words) & set(b.words)) / max(len(a.words), len(b.words), 1)
