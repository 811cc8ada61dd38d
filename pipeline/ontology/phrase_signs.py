"""Signs that a phrase is, or is not, what its head noun says: Emory Peak Trail is a trail, a space bar no bar."""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

import numpy as np

from pipeline.classify import lexicon
from pipeline.core.categories import Category, Facet
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.draft import SeedPath
from pipeline.ontology.headings import ascent, headings
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_names import places_called
from pipeline.ontology.place_words import place_noun
from pipeline.ontology.word_senses import PREPOSITIONS, senses_of

_STUFF = {"wn:materials", "wn:toysandgames", "wn:art", "wn:foodanddrink"}  # what likenesses are made of
_ARTICLES = {"the", "a", "my", "le", "la", "el", "il"}


class PhraseSigns(NamedTuple):
    length: float
    has_a_preposition: bool  # other than `of`
    only_an_article: bool
    adjective_and_noun: bool
    scraps: float  # the share of its words that are none: `mont astraea annular is`
    short_head: bool
    head_has_many_senses: float
    head_is_a_place_noun: bool
    named_in_the_plural: bool
    ends_with_a_name: bool  # two tags run together: `bio blitz biscayne bay`
    is_a_name_and_a_noun: bool  # `bear gulch trail`
    further_place_nouns: float
    is_a_town: bool  # Hood River
    plural_before_the_head: bool  # a list: `rocks sea`
    after_an_activity: bool  # `vacation deer`
    after_a_material: bool  # `paper plane`
    after_its_like: bool  # `sky sea`
    after_a_first_name: bool
    everyday_words: bool
    shown_unsplit: bool
    head_is_a_verb_too: bool


def phrase_evidence(features: ConceptFeatures, p: Column, c: Column, placehood: Column) -> dict[str, Column]:
    """About pairs of a parent and a child. It is zero where the child is not known by its head noun."""
    usage, shared = features.usage, features.usage.contributors > 1
    headed = features.column(lambda node: bool(node.anchor and not node.anchor.certain))[c]
    names = {features.nodes[index].name for index in np.flatnonzero(features.named & shared).tolist()}
    phrases, number = np.unique(c[headed], return_inverse=True)
    signs = np.zeros((len(c), len(PhraseSigns._fields)), np.float32)
    if len(phrases):
        signs[headed] = np.array([_signs(features.nodes[index], names) for index in phrases.tolist()])[number]
    heads = features.column(lambda node: node.anchor.synset.id if node.anchor else "", str)
    head = np.unique(heads[c], return_inverse=True)[1]
    unsure = np.bincount(head, (1 - features.confidence[c]) * headed) / np.bincount(head, headed).clip(1)
    likelihood = features.column(lambda node: node.anchor.likelihood if node.anchor else 0, float)
    site, alone = features.site[c] & features.named[c], ~shared[c]
    evidence = {
        **{f"words: {name.replace('_', ' ')}": signs[:, at] for at, name in enumerate(PhraseSigns._fields)},
        "words: length, one contributor": signs[:, 0] * alone,
        "words: a head noun of unsure names": unsure[head],
        "place: a name that is surely a place": site * placehood[c],
        "place: a name that may be no place": site * (1 - placehood[c]),
        "wordnet: a phrase, its sense unlikely": 1 - likelihood[c],
        "category: a phrase, unsure": 1 - features.confidence[c],
        "category: a phrase for a living thing": features.within(Category.ANIMAL, Category.PLANT)[c],
        "category: a phrase for a made thing": features.within(Category.ARTIFACT)[c] & ~site,
        "category: a phrase for an activity": features.within(Category.ACT, Category.TIME)[c],
        "category: a phrase in its parent's": features.category[p] == features.category[c],
        "category: known to Wikipedia": features.column(lambda node: node.source == "wikipedia")[c],
        "co-occurrence: a phrase in its parent's company": np.sqrt(usage.likeness(p, c)),
        "co-occurrence: a phrase, parent no tag": usage.photos[p] == 0,
        "co-occurrence: a phrase of one contributor": alone,
        "co-occurrence: a phrase among many tags": np.log10(usage.shares.sum(axis=1)[c].clip(1)) - 1,
    }
    return {name: values * headed for name, values in evidence.items()}


def _signs(node: TermGroup, names: Container[str]) -> PhraseSigns:
    words, head = node.words, node.anchor.head if node.anchor else ""
    others = [word for word in words if word not in head] or [""]
    endings = ("".join(words[cut:]) for cut in range(1, len(words) - 1))
    before, own = _heading_of(others[-1]), node.anchor and ascent(node.anchor.synset)[1]
    return PhraseSigns(
        length=min(max(len(words) - 2, 0), 5) / 2,
        has_a_preposition=any(word in PREPOSITIONS and word != "of" for word in words),
        only_an_article=_ARTICLES.issuperset(others),
        adjective_and_noun=len(words) == 2 and bool(wordnet().senses(words[0], "a")),
        scraps=sum(map(_is_scrap, others)) / len(others),
        short_head=len(head) <= 3,
        head_has_many_senses=min(len(wordnet().lookup(head)), 10) / 10,
        head_is_a_place_noun=bool(place_noun(head, "head") or place_noun(words[0], "opener")),
        named_in_the_plural=node.named and head.endswith("s") and bool(wordnet().base_forms(head)),
        ends_with_a_name=any(ending in names and ending != head for ending in endings),
        is_a_name_and_a_noun=len(words) > 2 and node.name.removesuffix(head) in names,
        further_place_nouns=max(sum(place_noun(word, "head") is not None for word in others) - 1, 0),
        is_a_town=any(match.primary for match in places_called(node.name)),
        plural_before_the_head=any(word.endswith("s") and _is_plural(word) for word in others),
        after_an_activity=bool(before and before.facet == Facet.WHEN),
        after_a_material=bool(before and not _STUFF.isdisjoint(seed.term for seed in before.seeds)),
        after_its_like=bool(before and own and before.seeds[-1] == own.seeds[-1]),
        after_a_first_name=others[-1] in lexicon.usual_first_names(),
        everyday_words=all(map(is_common_word, others)),
        shown_unsplit=len(words) > 1 and " " not in node.label,
        head_is_a_verb_too=any(sense.count for sense in wordnet().senses(head, "v")),
    )


def _is_plural(word: str) -> bool:
    return any(map(is_common_word, wordnet().base_forms(word)))


@cache
def _heading_of(word: str) -> SeedPath | None:
    """That of its likeliest sense."""
    senses = (choice for choice in senses_of(word, None, False)[:1] if choice.heading >= 0)
    return next((headings().paths[choice.heading] for choice in senses), None)


def _is_scrap(word: str) -> bool:
    known = word in lexicon.english_costs() if len(word) > 3 else is_common_word(word)
    return not (known or word in PREPOSITIONS or word in _ARTICLES)
