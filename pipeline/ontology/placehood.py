"""Signs that a name is, or is not, that of one particular place."""

import re

import numpy as np

from pipeline.categories import Category
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.headings import ascent
from pipeline.ontology.nodes import Node
from pipeline.ontology.survey import Column, Survey

# What a name ends with says whether it is likely to hold other places.
_AREA = re.compile(
    "(park|np|islands?|county|valley|mountains|peninsula|desert|forest|wilderness|preserve|district|city|coast|region"
    "|lakeshore|seashore|basin|range)$"
)


def placelike(survey: Survey) -> Column:
    """The nodes that may be one particular place."""
    unknown = survey.within(None) & ~survey.common & (survey.gathered > 0.3)
    particular = survey.named | ~survey.common & (survey.gathered > 0.3) | (survey.gathered > 0.5)
    located = survey.within(Category.LOCATION) & ~survey.common
    heading = survey.column(lambda node: (node.seed is not None and node.place < 0) or _in_the_sky(node))
    return ((survey.site & particular) | located | unknown | (survey.place >= 0)) & ~heading


def fragments(survey: Survey) -> tuple[Column, Column]:
    """How often each word comes with the other half of a name (`san` `diego`), and with a name that has it in it."""
    names = {node.name for node in survey.nodes if len(node.words) > 1}
    x, y = survey.usage.companions(0.2)
    single = survey.column(lambda node: only_one_word(node) and node.place < 0) & placelike(survey)
    x, y = x[single[y]], y[single[y]]
    shares = survey.usage.share(x, y)
    joined = survey.each(lambda a, b: a.name + b.name in names or b.name + a.name in names, x, y)
    inside = survey.each(lambda a, b: b.name in a.words and len(a.words) > 1, x, y)
    split, shortened = np.zeros((2, len(survey.nodes)))
    np.maximum.at(split, y, shares * joined)
    np.maximum.at(shortened, y, shares * inside)
    return split, shortened


def only_one_word(node: Node) -> bool:
    """Not so for a short name that its full name has merged with."""
    return len(node.words) == 1 and not any(
        term.startswith(f"tag:{node.name}") and len(term) > len(node.name) + 8 for term in node.terms
    )


def is_area(node: Node) -> bool:
    kinds = node.anchor.synset.hypernyms if node.anchor and node.anchor.synset.instance else ()
    heads = [*node.words[1:][-1:], *(wordnet().synset(kind).lemmas[0] for kind in kinds)]
    return any(map(_AREA.search, heads))


def _in_the_sky(node: Node) -> bool:
    heading = node.anchor and not node.anchor.head and ascent(node.anchor.synset)[1]
    return bool(heading and heading.seeds[-1].term == "wn:skyandweather")


def known_place(node: Node) -> bool:
    return bool(node.anchor and node.anchor.synset.instance and not node.anchor.head)


def described(node: Node) -> bool:
    """Its first word is an adjective: `beautiful beach`, but also `Grand Wash`."""
    return len(node.words) > 1 and bool(wordnet().senses(node.words[0], "a"))
