"""Catalogue terms that say where they lie: `Richmond, Richmond Bridge` is a place in Richmond."""

import re

from msgspec.structs import replace

from pipeline.classify import lexicon
from pipeline.core.categories import Category
from pipeline.core.terms import tag_of
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_words import place_noun
from pipeline.ontology.toponyms import place_beside
from pipeline.ontology.word_senses import SITES
from pipeline.usage.footprints import Footprints
from pipeline.usage.shares import Usage

# A date makes it an event (`Waterloo, Battle, 18 Jun 1815`), and quotation marks make it a work.
_NO_PLACE = re.compile(r"\b\d{4}s?\b|, ['‘\"“]")


def resolve_stated_places(nodes: list[TermGroup], usage: Usage, footprints: Footprints) -> None:
    """Sets `within`. The place need not be a tag itself.

    The classifier often cannot tell what `Rome, Janiculum` is. It is a place if the library's other terms show that
    they mean that Rome, unless it reads as a person's name.
    """
    known = {index: node.place for index, node in enumerate(nodes) if node.place >= 0}

    def broader_place(index: int) -> int:
        town = replace(nodes[index], name=nodes[index].broader, category=Category.LOCATION, named=True)
        return place_beside(index, town, known, usage, footprints)

    stating = {index: node for index, node in enumerate(nodes) if node.broader and node.place < 0}
    for index, node in stating.items():
        if node.named and node.guess in SITES and not _NO_PLACE.search(node.terms[0]) and not _has_surname(node):
            node.within = broader_place(index)
    established = {*known.values(), *(node.within for node in nodes)} - {-1}
    for index, node in stating.items():
        if node.within < 0 and node.capitalised and _may_be_place(node):
            place = broader_place(index)
            node.within = place if place in established or (node.guess in SITES and not _has_surname(node)) else -1
        if node.within >= 0:
            node.named = True
            if node.category not in SITES:
                node.category = node.guess = Category.LOCATION
                node.anchor = None


def _has_surname(node: TermGroup) -> bool:
    """Barlow is a village too, but nothing in `Barlow, Phyllida` is a word for a place."""
    return node.broader in lexicon.surnames() and not any(place_noun(word, "head") for word in node.words)


def _may_be_place(node: TermGroup) -> bool:
    typed = tag_of(node.terms[0]) or ""
    given = typed.partition(", ")[2].partition(",")[0].split()
    person = bool(given) and (node.category == Category.PERSON or lexicon.first_names().issuperset(given))
    return not (person or _NO_PLACE.search(typed) or node.category in (Category.ACT, Category.TIME))
