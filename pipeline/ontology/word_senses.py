"""The senses that a name may have as the subject of a photo, each with its heading and how likely it is."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pipeline.classify import lexicon
from pipeline.classify.meanings import nouns
from pipeline.core.categories import Category, facet_of
from pipeline.knowledge.wordnet import Synset, WordSense, wordnet
from pipeline.ontology.headings import ascent, headings, is_catch_all
from pipeline.ontology.nodes import TermGroup

SITES = (Category.LOCATION, Category.OBJECT, Category.ARTIFACT)  # the categories that a named place can have
LISTED = 3.0  # how much likelier a sense is for being the one that the headings name
ADDED = 2.0  # the prominence of a sense that WordNet lacks: about that of a word's first
CROP_PLANT = 0.3  # how likely the plant is meant, beside what is eaten of it
GUESSED = 0.25  # the least confidence at which a category that was only guessed is tried

# WordNet's classes, other than its own, in which a category's words are also found.
_AKIN: dict[Category, set[str]] = {
    Category.ACT: {"event", "time", "Tops", "communication", "group"},
    Category.TIME: {"event", "act"},
    Category.PHENOMENON: {"event", "process", "state", "object", "substance"},
    Category.OBJECT: {"location", "group", "event", "phenomenon", "substance", "artifact"},
    Category.LOCATION: {"object", "artifact"},
    Category.ARTIFACT: {"location", "communication", "possession"},
    Category.PLANT: {"group", "food", "Tops"},
    Category.FOOD: {"plant", "Tops"},
    Category.SUBSTANCE: {"object", "artifact"},
    Category.PERSON: {"group", "Tops"},
    Category.GROUP: {"Tops"},
    Category.ANIMAL: {"group", "Tops"},
}
_SPECIES = (Category.ANIMAL, Category.PLANT, Category.FOOD)
_FOOD = "wn:foodanddrink"
_LANDMARKS = ("wn:landandwater", "wn:buildingsandplaces", "wn:art", "wn:transport", "wn:skyandweather")
_PHOTOS = ("photography", "photo", "photos", "photograph", "photographs", "shot", "shots")
_YEAR = re.compile(r"(19|20)\d\d")
_QUANTIFIERS = ("all", "any", "every", "just", "more", "no", "not", "so", "some", "too", "very")
PREPOSITIONS = {"of", "at", "in", "on", "from", "with", "over", "near", "to", "for", "by"}


class SenseChoice(NamedTuple):
    """Senses under one heading are as good as each other here, so the best of them stands for all."""

    synset: Synset
    heading: int  # its number, or -1
    weight: float  # its share of all the name's senses
    head: str  # the word that has the sense, if the whole name does not
    stated: bool = False  # see `Anchor`


def sense_choices(node: TermGroup) -> tuple[SenseChoice, ...]:
    """Those that fit its category, the likeliest first."""
    name, category = node.english or node.name, node.category
    if node.source == "camera" or category == Category.NOISE:
        return ()
    if node.sense and (translated := _translated_sense(node)):
        return translated
    if category is None or facet_of(category) is None:
        return _guessed_senses(node) or _listed_senses(name) or _qualified_senses(node) or _genre_senses(node)
    found = senses_of(name, category, node.named)
    if category == Category.PERSON and node.named:  # its last word is a surname
        return (found if len(node.words) > 1 else ()) or _person_senses(node)
    own_sense = node.terms[0].startswith("sense:")  # the listed one is its tag's usual sense
    if not (own_sense or (node.named and category == Category.LOCATION)) and not any(map(_has_real_heading, found[:1])):
        found = _listed_senses(name) or found  # to WordNet a party or a school is first of all an organisation
    if not found and node.source == "species" and len(node.words) > 1:
        found = senses_of(f"genus{node.words[0]}", category, True, node.words[0])
    if not found and not node.named:
        found = _stated_senses(node, category)
    for head in () if found else _heads(node):
        if found := senses_of(head, category, node.named, head):
            break
    return found


def is_noun_phrase(words: tuple[str, ...]) -> bool:
    """Not a saying (`on the road`, `all mine`), a list (`light and shadow`) or a view (`winters cape`)."""
    if len(words) < 2 or words[0] in PREPOSITIONS or words[0].isdigit():
        return False
    if words[-1] in PREPOSITIONS or words[-2] in (*_QUANTIFIERS, words[-1], words[-1].removesuffix("s")):
        return False
    saying = words[-2] in ("the", "a", "and") and len(words) > 2 and words[-3] not in PREPOSITIONS
    return not saying and not "".join(words).endswith(("scape", "scapes"))


def fit(synset: Synset, category: Category) -> float:
    kind = synset.lexname.removeprefix("noun.")
    return 1.0 if kind == category else 0.3 if kind in _AKIN.get(category, ()) else 0.0


def senses_of(name: str, category: Category | None, named: bool, head: str = "") -> tuple[SenseChoice, ...]:
    """With no category, all its senses. `head` is given where the name is the head noun of a longer one."""
    return _senses_of(name, category, named, head) if _is_known(name) else ()


def _is_known(name: str) -> bool:
    """Most tags are in no dictionary."""
    return bool(nouns(name)) or name in headings().added


@cache
def _senses_of(name: str, category: Category | None, named: bool, head: str) -> tuple[SenseChoice, ...]:
    senses = wordnet().lookup(name)
    if head and senses and senses[0].synset.instance and senses[0].lemma.lower() == head and category not in _SPECIES:
        # East Berlin is no limousine, but cave tours are tours.
        senses = [sense for form in wordnet().base_forms(name) for sense in wordnet().senses(form) if not named]
    senses = [sense for sense in senses if not head or sense.lemma[0].islower() or name != head]
    options = [(sense.synset, _prominence(sense, rank), False) for rank, sense in enumerate(senses)]
    options += [(synset, ADDED, True) for synset in headings().added.get(name, ()) if not (head and senses)]
    fits = [_plausible(sense, category, named, whole=not head) for sense in senses]
    edible = [_root(synset) == _FOOD for synset, _, _ in options]
    crop = category == Category.PLANT and any(edible)
    eaten = category == Category.FOOD and any(edible)
    by_heading: dict[int, list[tuple[float, Synset, bool]]] = {}
    total = 0.02  # for the senses that nobody lists
    for number, (synset, weight, added) in enumerate(options):
        path = ascent(synset)[1]
        # Things under the everyday headings are photographed more than they are written about.
        weight *= 1 if path and not is_catch_all(path) else 0.4
        fitting = (fit(synset, category) if category else 1) * (added or fits[number])
        if crop and fitting:  # `almonds` are seldom the trees
            fitting = 1 if edible[number] else fitting * CROP_PLANT
        elif eaten and synset.category == Category.PLANT and not edible[number]:  # nor `blueberries` the bushes
            continue
        total += weight * max(fitting, 0.25 if head else 0.1)
        if fitting:
            by_heading.setdefault(headings().number(path), []).append((weight * fitting, synset, added))
    found = []
    for heading, alike in by_heading.items():
        _, synset, added = max(alike, key=lambda each: each[0])
        share = sum(weight for weight, _, _ in alike) / total
        stated = not head and (added or synset in headings().named.get(name, ()))
        found.append(SenseChoice(synset, heading, share, synset.lemmas[0] if added else head, stated))
    return tuple(sorted(found, key=lambda choice: -choice.weight))


def _listed_senses(name: str) -> tuple[SenseChoice, ...]:
    """The sense that the headings give a word, whatever its category: `portrait` and `architecture` have none."""
    if not _is_known(name):
        return ()
    forms = (name, *wordnet().base_forms(name))
    named = [_choice(synset, "") for form in forms for synset in headings().named.get(form, ())[:1]]
    added = [_choice(synset, synset.lemmas[0]) for form in forms for synset in headings().added.get(form, ())]
    return tuple((named or added)[:1])


def _translated_sense(node: TermGroup) -> tuple[SenseChoice, ...]:
    """The foreign word says which sense of the English one is meant: a `Kran` is no bird."""
    choice = _choice(wordnet().synset(node.sense), "" if node.english else node.words[-1])
    listed = _listed_senses(node.english or node.words[-1])
    usable = choice.heading >= 0 and node.category and fit(choice.synset, node.category)
    return (choice,) if usable and not (listed and node.english) else ()


def _guessed_senses(node: TermGroup) -> tuple[SenseChoice, ...]:
    """A dictionary word is placed even where the classifier is torn, but no phrase is by its last word."""
    if not node.guess or not facet_of(node.guess) or node.confidence < GUESSED or node.named:
        return ()
    return senses_of(node.english or node.name, node.guess, False) or _stated_senses(node, node.guess)


def _qualified_senses(node: TermGroup) -> tuple[SenseChoice, ...]:
    """`hat, cap` is a hat, however odd its words are as a phrase."""
    kinds = _listed_senses(node.broader) if node.broader and not node.named else ()
    return tuple(choice._replace(head=node.broader) for choice in kinds)


def _genre_senses(node: TermGroup) -> tuple[SenseChoice, ...]:
    """`bird photography` shows birds."""
    subject = "".join(node.words[:-1]) if node.words[-1] in _PHOTOS else ""
    return tuple(choice._replace(head=choice.head or subject) for choice in _listed_senses(subject))


def _root(synset: Synset) -> str | None:
    heading = ascent(synset)[1]
    return heading.seeds[-1].term if heading else None


def _has_real_heading(choice: SenseChoice) -> bool:
    return choice.heading >= 0 and not is_catch_all(headings().paths[choice.heading])


def _person_senses(node: TermGroup) -> tuple[SenseChoice, ...]:
    """A name needs a first name: a surname alone is as often a town, a firm or half of something else."""
    if node.words[0] in lexicon.usual_first_names() or node.source == "names":
        return (_choice(headings().somebody, "name")._replace(weight=0.5),)
    return tuple(choice for choice in _listed_senses(node.name) if fit(choice.synset, Category.PERSON))


def _stated_senses(node: TermGroup, category: Category) -> tuple[SenseChoice, ...]:
    """`instrument, violin` is the violin, and `boat, punt` a boat whatever else a punt may be."""
    if not node.broader:
        return ()
    kinds = {sense.synset.id for sense in wordnet().lookup(node.broader)}
    for sense in wordnet().lookup(node.name.removesuffix(node.broader)):
        if any(above.id in kinds for above in wordnet().ancestors(sense.synset)):
            return (_choice(sense.synset, ""),)
    return tuple(choice._replace(stated=True) for choice in senses_of(node.broader, category, False, node.broader))


def _choice(synset: Synset, head: str) -> SenseChoice:
    return SenseChoice(synset, headings().number(ascent(synset)[1]), 0.95, head, True)


def _heads(node: TermGroup) -> Iterator[str]:
    """The phrases that may say what kind of thing the name is, the most telling first."""
    words = tuple([word for word in node.words if not (word.isdigit() and _YEAR.fullmatch(word))])
    if len(words) == 1 < len(node.words):
        yield words[0]
    if not is_noun_phrase(words):
        return
    end = next((at for at in range(1, len(words)) if words[at] in PREPOSITIONS), len(words))
    opened = headings().openers.get(words[0]) if node.named and end > 1 else None
    if opened and end == 2:
        yield opened
    for start in range(max(end - 3, 1 if end == len(node.words) else 0), end):
        if len(head := "".join(words[start:end])) > 2:
            yield head
    if opened:
        yield opened


def _plausible(sense: WordSense, category: Category | None, named: bool, whole: bool) -> bool:
    """`whole` says that it is a sense of the whole name, not of its head noun."""
    heading, root = ascent(sense.synset)[1], _root(sense.synset)
    if category == Category.PLANT and heading and any(seed.term == "wn:materials" for seed in heading.seeds):
        return False  # WordNet files the wood with the tree, and often first
    if named and category in SITES and root not in (None, *_LANDMARKS):
        return False  # Spruce Tree House is no toy
    if not whole:
        return not heading or heading.seeds[0].term != "wn:sunmoonandstars"  # brittle star, harvest moon
    if _is_far_fetched(sense):
        return False
    if not named:
        return not (sense.synset.instance and sense.lemma[0].isupper())
    if sense.synset.instance and any(other.startswith(f"{sense.lemma} Falls") for other in sense.synset.lemmas):
        return False  # Yosemite and Niagara are more than their waterfalls
    # A proper name does not take the sense of an everyday word, though the name of a species may.
    return category in _SPECIES or not sense.lemma.islower() or " " in sense.lemma


def _is_far_fetched(sense: WordSense) -> bool:
    """A side name of its sense that is better known as an adjective or a first name: `mini` for a miniskirt."""
    word = sense.lemma
    if sense.count or sense.synset.lemmas[0] == word or sense.synset in headings().named.get(word, ()):
        return False
    return (
        word in lexicon.first_names() if sense.synset.category == Category.PERSON else bool(wordnet().senses(word, "a"))
    )


def _prominence(sense: WordSense, rank: int) -> float:
    listed = sense.synset in headings().named.get(sense.lemma.replace(" ", ""), ())
    weight = ((1 + sense.count) * (1 + len(sense.synset.hyponyms) / 2)) ** 0.5 / (1 + rank) ** 0.7
    # A word that is only a side name of its sense seldom means it: a `gig` is rarely a boat.
    return weight * (LISTED if listed else 1 if sense.count or sense.synset.lemmas[0] == sense.lemma else 0.6)
