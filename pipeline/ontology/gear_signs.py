"""Signs that a code is a camera or a lens, and whose: `d90` is Nikon's, but `gp38` is a locomotive."""

import re
from collections import Counter
from collections.abc import Container
from functools import partial
from typing import NamedTuple

import numpy as np

from pipeline.classify import lexicon
from pipeline.classify.gear import has_make_and_model
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.nodes import TermGroup

WITH_GEAR = 0.6  # cameras and lenses on the average photo of a code
SEVERAL = 4  # contributors
_MEASURE = re.compile(r"\d+(mm|$)|f\d\d")
_FOCAL_LENGTH = re.compile(r"\dmm")


class GearNames(NamedTuple):
    """Each is a column over all nodes, but for the makers' names."""

    makers: set[str]
    gear: Column
    numbered: Column
    evident: Column  # its own name, or a longer one in the library, has a maker or a focal length
    likely: Column  # that, or several people use it among cameras

    @classmethod
    def of(cls, features: ConceptFeatures) -> GearNames:
        gear = features.column(lambda node: node.source == "camera")
        named = [features.nodes[index] for index in np.flatnonzero(gear).tolist()]
        makers = _makers(named)
        models = {"".join(node.words[cut:]) for node in named if node.words[0] in makers for cut in (1, 2, 3)}
        evident, usage = gear.copy(), features.usage
        evident[gear] = [node.name in models or _is_surely_gear(node.name, makers) for node in named]
        likely = evident | (gear & (usage.shares @ evident >= WITH_GEAR) & (usage.contributors >= SEVERAL))
        numbered = features.column(lambda node: not node.name.isalpha() and any(map(str.isdigit, node.name)))
        return cls(makers, gear, numbered, evident, likely)


def only_used_together(features: ConceptFeatures, names: GearNames, p: Column, c: Column) -> Column:
    """The pairs of a maker and a code that no name joins. An AB800 is used with a Canon, and is none."""
    found = names.gear[p] & names.numbered[c]
    found[found] = features.each(lambda maker, _: maker.name in names.makers, p[found], c[found]) > 0
    called = {features.nodes[index].name for index in np.flatnonzero(names.gear).tolist()}
    found[found] = features.each(partial(_is_named_after, called), p[found], c[found]) == 0
    return found


def gear_evidence(features: ConceptFeatures, names: GearNames, p: Column, c: Column) -> dict[str, Column]:
    """About pairs of a parent and a child. It is zero unless both may be gear."""
    makers, gear, numbered, evident, _ = names
    both = gear[p] & (gear | numbered)[c]
    rows = np.flatnonzero(both | gear[c])
    parent, child, both, usage = p[rows], c[rows], both[rows], features.usage
    maker = gear & features.column(lambda node: node.name in makers)
    called = {features.nodes[index].name for index in np.flatnonzero(gear).tolist()}
    opens = features.each(lambda a, b: b.name.startswith(a.name), parent, child)
    signs = {
        "words: maker and model": both * opens,
        "words: another maker's model": both * features.each(partial(_of_another_maker, makers), parent, child),
        "words: gear, known by the parent's name too": features.each(partial(_joined_in, called), parent, child),
        "words: gear, then an everyday word": features.each(lambda _, b: _ends_in_a_word(b), parent, child),
        "category: gear": both,
        "category: gear under a maker": both & maker[parent] & ~maker[child],
        "category: gear, child is a maker": both & maker[child],
        "category: gear under its heading": gear[child] & ~gear[parent],
        "category: gear under its heading, by company alone": ~gear[parent] & numbered[child] & ~evident[child],
        "category: gear, parent is a model": both & numbered[parent],
        "category: gear, child is no model": both & ~numbered[child],
        "category: gear, by company alone": both & ~evident[child],
        "category: gear, by company alone under no maker": both * (1 - opens) * ~maker[parent],
        "category: gear of one contributor": both & ~evident[child] & (usage.contributors[child] == 1),
        "co-occurrence: share, gear": both * usage.share(parent, child) * np.sqrt(features.trust[child]),
    }
    evidence = {name: np.zeros(len(p), np.float32) for name in signs}
    for name, values in signs.items():
        evidence[name][rows] = values
    return evidence


def _makers(gear: list[TermGroup]) -> set[str]:
    """A maker's name opens the names of its models, and seldom follows another's."""
    models = [node.words for node in gear if len(node.words) > 1]
    opens, follows = Counter(words[0] for words in models), Counter(word for words in models for word in words[1:])
    return {word for word, count in opens.items() if word.isalpha() and len(word) > 3 and count > 2 * follows[word]}


def _of_another_maker(makers: set[str], parent: TermGroup, child: TermGroup) -> bool:
    return child.words[0] in makers and child.words[0] != parent.name


def _joined_in(names: Container[str], parent: TermGroup, child: TermGroup) -> bool:
    return parent.name + child.name in names


def _is_named_after(names: Container[str], parent: TermGroup, child: TermGroup) -> bool:
    joined = _joined_in(names, parent, child) or any(parent.name in term for term in child.terms)
    return parent.name in child.name or (joined and not _is_measure(child))


def _is_surely_gear(name: str, makers: set[str]) -> bool:
    return name.startswith(tuple(makers)) or has_make_and_model(name) or bool(_FOCAL_LENGTH.search(name))


def _is_measure(node: TermGroup) -> bool:
    """Every maker has a 50mm and an f/2.8."""
    return node.source == "camera" and bool(_MEASURE.match(node.name))


def _ends_in_a_word(node: TermGroup) -> bool:
    """`canon users` and `ipad drawing` are no models, but `canon lens` is."""
    word = node.words[-1]
    listed = (kind for position in ("whole", "anywhere") for kind in lexicon.listed()[position].get(word, ()))
    jargon = word == "camera" or any(kind.source == "camera" for kind in listed)
    return len(node.words) > 1 and len(word) > 3 and not jargon and node.name.isalpha() and is_common_word(word)
