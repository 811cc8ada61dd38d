"""What the words of a name say of whether it names a place, and of how large a one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pipeline.classify import lexicon
from pipeline.core.categories import Category
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.headings import ascent
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.word_senses import SITES

_LISTS = tomllib.loads((Path(__file__).parent / "data" / "place-words.toml").read_text("utf-8"))
_AREAS, _LINES, _EXPANSES, _FOUND_ANYWHERE, _SENTENCE_WORDS = (
    set(_LISTS[name].split()) for name in ("areas", "lines", "expanses", "anywhere", "sentence")
)
_ISLANDS = {"island", "islands", "isle"}
_LAND = ("wn:landandwater", "wn:buildingsandplaces")


class WordSigns(NamedTuple):
    ends_in_place_noun: bool
    opens_with_place_noun: bool
    opens_with_a_direction: bool
    has_a_place_noun_within: bool
    names_a_building: bool
    ends_in_something_found_anywhere: bool
    head_is_land_or_a_building: bool
    head_is_something_else: bool
    ends_in_a_plural: bool
    everyday_words: bool
    described: bool  # `beautiful beach`, but also `Grand Wash`
    a_sentence: bool
    long: bool
    has_a_number: bool
    one_word: bool
    one_short_word: bool
    one_foreign_word: float
    one_english_word: float
    an_adjective: bool
    a_first_name: bool
    another_script: bool


def signs(node: TermGroup) -> WordSigns:
    words, alone = node.words, is_one_word(node)
    head = next((words[at - 1] for at in range(1, len(words)) if words[at] == "of"), words[-1])
    noun, opener = (None, None) if alone else (place_noun(head, "head"), place_noun(words[0], "opener"))
    root = _root(node) if node.anchor and node.anchor.head else None
    return WordSigns(
        ends_in_place_noun=noun is not None,
        opens_with_place_noun=opener is not None,
        opens_with_a_direction=is_a_side(node),
        has_a_place_noun_within=not (noun or opener) and any(place_noun(word, "head") for word in words[:-1]),
        names_a_building=(noun or opener) == Category.ARTIFACT,
        ends_in_something_found_anywhere=head in _FOUND_ANYWHERE,
        head_is_land_or_a_building=root in _LAND,
        head_is_something_else=root is not None and root not in _LAND,
        ends_in_a_plural=head.endswith("s") and bool(wordnet().base_forms(head)) and noun is None,
        everyday_words=not alone and all(map(is_common_word, words)),
        described=not alone and bool(wordnet().senses(words[0], "a")),
        a_sentence=not alone and not _SENTENCE_WORDS.isdisjoint(words),
        long=len(words) > 4,
        has_a_number=not node.name.isalpha(),
        one_word=alone,
        one_short_word=alone and len(node.name) <= 4,
        one_foreign_word=alone * max(6.5 - lexicon.foreign_costs().get(node.name, 6.5), 0) / 2,
        one_english_word=alone * max(6.5 - lexicon.english_costs().get(node.name, 6.5), 0) / 2,
        an_adjective=alone and bool(wordnet().senses(node.name, "a")),
        a_first_name=len(words) <= 2 and not noun and words[0] in lexicon.usual_first_names(),
        another_script=not node.name.isascii(),
    )


def is_one_word(node: TermGroup) -> bool:
    """Not so for a short name that its full name has merged with."""
    return len(node.words) == 1 and not any(
        term.startswith(f"tag:{node.name}") and len(term) > len(node.name) + 8 for term in node.terms[1:]
    )


def is_area(node: TermGroup) -> bool:
    return not _AREAS.isdisjoint(_kinds(node)) or is_protected(node)


def is_protected(node: TermGroup) -> bool:
    """Whatever is a national something after its own name is protected land, and people often leave that part out."""
    return node.words[1:-1][-1:] == ("national",) or (node.named and f"{node.name}nationalpark" in wordnet())


def is_island(node: TermGroup) -> bool:
    return not _ISLANDS.isdisjoint(_kinds(node))


def _kinds(node: TermGroup) -> list[str]:
    """The nouns that WordNet or its own words give for what it is."""
    kinds = node.anchor.synset.hypernyms if node.anchor and node.anchor.synset.instance else ()
    heads = [wordnet().synset(kind).lemmas[0].split()[-1] for kind in kinds]
    heads += [node.words[0]] if len(node.words) > 1 and not place_noun(node.words[-1], "head") else []
    return [*heads, *node.words[1:][-1:]]


def ends_in_area(name: str) -> bool:
    return name.endswith(tuple(_AREAS))


def is_line(node: TermGroup) -> bool:
    return len(node.words) > 1 and (node.words[0] in _LINES or node.words[-1] in _LINES)


def is_expanse(node: TermGroup) -> bool:
    return not _EXPANSES.isdisjoint(node.words[:1] if node.words[1:2] == ("of",) else node.words[-1:])


def is_a_side(node: TermGroup) -> bool:
    """`northern arizona`, `south of france`."""
    return len(node.words) > 1 and node.words[0].startswith(("north", "south", "east", "west", "central"))


def is_known_place(node: TermGroup) -> bool:
    return bool(node.anchor and node.anchor.synset.instance and not node.anchor.head)


def is_in_the_sky(node: TermGroup) -> bool:
    return bool(node.anchor and not node.anchor.head and _root(node) == "wn:skyandweather")


def _root(node: TermGroup) -> str:
    heading = node.anchor and ascent(node.anchor.synset)[1]
    return heading.seeds[-1].term if heading else ""


@cache
def place_noun(word: str, position: lexicon.Position) -> Category | None:
    """The category of the kind of place that the word is a name for, in this position."""
    for kind in lexicon.listed()[position].get(word, ()) if word not in _FOUND_ANYWHERE else ():
        if kind.category in SITES and kind.source == "words" and "vehicle" not in kind.description.sentence:
            return kind.category
    return None
