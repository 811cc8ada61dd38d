"""Signs that a name is, or is not, that of one particular place."""

import re

import numpy as np

from pipeline.core.categories import Category
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.headings import ascent
from pipeline.ontology.nodes import TermGroup

# What a name ends with says whether it is likely to hold other places.
_AREA = re.compile(
    "(park|np|islands?|county|valley|mountains|peninsula|desert|forest|wilderness|preserve|district|city|coast|region"
    "|lakeshore|seashore|basin|range)$"
)


def placelike(features: ConceptFeatures) -> Column:
    """The nodes that may be one particular place."""
    unknown = features.within(None) & ~features.common & (features.gathered > 0.3)
    particular = features.named | ~features.common & (features.gathered > 0.3) | (features.gathered > 0.5)
    located = features.within(Category.LOCATION) & ~features.common
    heading = features.column(lambda node: (node.seed is not None and node.place < 0) or _in_the_sky(node))
    return ((features.site & particular) | located | unknown | (features.place >= 0)) & ~heading


def fragments(features: ConceptFeatures) -> tuple[Column, Column]:
    """How often each word comes with the other half of a name (`san` `diego`), and with a name that has it in it."""
    names = {node.name for node in features.nodes if len(node.words) > 1}
    x, y = features.usage.companions(0.2)
    single = features.column(lambda node: only_one_word(node) and node.place < 0) & placelike(features)
    x, y = x[single[y]], y[single[y]]
    shares = features.usage.share(x, y)
    joined = features.each(lambda a, b: a.name + b.name in names or b.name + a.name in names, x, y)
    inside = features.each(lambda a, b: b.name in a.words and len(a.words) > 1, x, y)
    split, shortened = np.zeros((2, len(features.nodes)))
    np.maximum.at(split, y, shares * joined)
    np.maximum.at(shortened, y, shares * inside)
    return split, shortened


def only_one_word(node: TermGroup) -> bool:
    """Not so for a short name that its full name has merged with."""
    return len(node.words) == 1 and not any(
        term.startswith(f"tag:{node.name}") and len(term) > len(node.name) + 8 for term in node.terms
    )


def is_area(node: TermGroup) -> bool:
    kinds = node.anchor.synset.hypernyms if node.anchor and node.anchor.synset.instance else ()
    heads = [*node.words[1:][-1:], *(wordnet().synset(kind).lemmas[0] for kind in kinds)]
    return any(map(_AREA.search, heads))


def _in_the_sky(node: TermGroup) -> bool:
    heading = node.anchor and not node.anchor.head and ascent(node.anchor.synset)[1]
    return bool(heading and heading.seeds[-1].term == "wn:skyandweather")


def known_place(node: TermGroup) -> bool:
    return bool(node.anchor and node.anchor.synset.instance and not node.anchor.head)


def described(node: TermGroup) -> bool:
    """Its first word is an adjective: `beautiful beach`, but also `Grand Wash`."""
    return len(node.words) > 1 and bool(wordnet().senses(node.words[0], "a"))
