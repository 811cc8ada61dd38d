"""What an article is, going by head nouns: `Rivers of Peru`, `Infobox river`, `Marañón (river)`."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category
from pipeline.knowledge.wordnet import Synset, WordSense, is_day_or_year, wordnet
from pipeline.wikipedia.names import CLASSES

type Votes = NDArray[np.float64]
"""A weight for each of CLASSES."""

# Where Wikipedia does not use a noun in its commonest WordNet sense, or WordNet lacks it.
_USAGE = {
    Category.PERSON: """births deaths people sportspeople businesspeople personnel faculty burials character biography
        personality founder model pick mp officeholder royalty nobility clergy suicide superhero supervillain
        occupation receiver back giant ace agent head justice count host publisher""",
    Category.GROUP: """peoples band duo trio quartet quintet label airline brand studio manufacturer retailer university
        college school subsidiary unit bank force charity cooperative society broadcaster provider""",
    Category.LOCATION: """village community settlement capital parish municipality colony republic nation country state
        kingdom empire monarchy democracy suburb constituency territory park""",
    Category.ARTIFACT: """church road highway route trail line canal vessel shipwreck coin console railway railroad
        library memorial monument venue ruin garden station ship aircraft locomotive flag fortification""",
    Category.OBJECT: "forest landform volcano glacier constellation star waterfall cave desert reef hill falls",
    Category.ACT: """conflict battle war competition championship tournament race festival election incident revolution
        operation massacre riot protest siege final match accident attack expedition olympics cup season sport
        conference campaign rebellion ceremony dance""",
    Category.ANIMAL: "fauna breed fish",
    Category.PLANT: "flora plant crop",
    Category.FOOD: "cuisine dish cocktail beer wine",
    Category.SUBSTANCE: "element compound gas mineral material drug drugbox chembox",
    Category.PHENOMENON: "hurricane cyclone storm typhoon tornado earthquake",
    Category.OTHER: """album single ep soundtrack recording film game vg cvg series episode show work software franchise
        history award medal prize standard law act treaty language sequel remake anime manga comics composition code
        list discography offset format protocol system technology library_features right relation disease disambiguation
        economy culture geography politics demographics communication telecommunication transport transportation
        military government education religion music literature mythology architecture""",
}
_COMPOUNDS = {
    "populated place": Category.LOCATION,
    "archaeological site": Category.LOCATION,
    "olympic game": Category.ACT,
    "ball game": Category.ACT,
    "martial art": Category.ACT,
}
_CATEGORY_OF = {word: category for category, words in _USAGE.items() for word in words.split()}
# These say nothing of what their members are.
_MUTE_WORDS = """establishment disestablishment introduction invention debut ending stub article page place site
    attraction type winner recipient member symbol species taxon genus family order class landmark property appearance
    name word term entity participant"""
_MUTE = frozenset(_MUTE_WORDS.split())
_SOCIAL_EVENT = "n07288639"
_AFTER_THE_HEAD = re.compile(
    r" (?:\w+(?:ed|ing) |built |written |set |sunk |born |shot |made |held |known )?"
    r"(?:of|in|from|by|for|with|at|on|to|as|about|who|that|which|during|under|near|without|using|featuring|involving) "
    r"| \(|, "
)
_WORD = re.compile(r"[^\W\d_]+")
_INFOBOX = re.compile(r"infobox|geobox", re.I)
_QUALIFIED = re.compile(r"(.+) \(([^()]+)\)")
_CACHED = 200_000


def no_votes() -> Votes:
    return np.zeros(len(CLASSES))


def vote_for(category: Category) -> Votes:
    return np.eye(len(CLASSES))[CLASSES.index(category)]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def head_of(phrase: str) -> str:
    """`Ships built in Kiel` gives `ships`."""
    words = words_of(_AFTER_THE_HEAD.split(phrase, maxsplit=1)[0])
    compound = " ".join(words[-2:])
    return compound if compound.removesuffix("s") in _COMPOUNDS else "".join(words[-1:])


def split_title(title: str) -> tuple[str, str]:
    """The name, and the qualifier in brackets after it."""
    match = _QUALIFIED.fullmatch(title)
    return (match[1], match[2]) if match else (title, "")


@lru_cache(_CACHED)
def noun_votes(noun: str) -> Votes:
    forms = [noun, *wordnet().base_forms(noun)]
    if compound := _COMPOUNDS.get(noun.removesuffix("s")):
        return vote_for(compound)
    if _MUTE.intersection(forms):
        return no_votes()
    if usage := next(filter(None, map(_CATEGORY_OF.get, forms)), None):
        return vote_for(usage)
    senses = (wordnet().senses(forms[1]) if forms[1:] else []) or wordnet().senses(noun)
    return sense_votes([sense for sense in senses if not sense.synset.instance])


@lru_cache(_CACHED)
def category_votes(name: str) -> Votes:
    """A plural category lists things of its kind; any other is a topic, and mostly holds ideas."""
    head = head_of(name)
    is_plural = " " in head or (bool(wordnet().base_forms(head)) and not head.endswith("ics"))
    if is_plural or head.endswith(("people", "personnel", "faculty", "fauna", "flora", "aircraft", "series", "ware")):
        return noun_votes(head)
    return 0.25 * (noun_votes(head) + vote_for(Category.OTHER)) if head.islower() else no_votes()


@lru_cache(_CACHED)
def template_votes(name: str) -> Votes:
    if name.lower().startswith(("disambig", "hndis", "geodis")):
        return vote_for(Category.OTHER)
    return noun_votes(head_of(_INFOBOX.sub("", name))) if _INFOBOX.search(name) else no_votes()


def whole_title_votes(title: str) -> Votes | None:
    """Only from lemmas that are spelled so: WordNet's `therapist` says nothing of `The Rapist`."""
    if is_day_or_year(title):
        return vote_for(Category.TIME)
    if title not in wordnet() and not title.endswith("s"):
        return None
    stem = max(len(title) - len("ies"), 3)
    senses = [sense for sense in wordnet().lookup(title) if title[1:].startswith(sense.lemma[1:stem])]
    return sense_votes(senses) if senses else None


def title_votes(title: str) -> Votes:
    name, qualifier = split_title(title)
    whole = noun_votes(head_of(qualifier)) if qualifier else whole_title_votes(name)
    votes = no_votes() if whole is None else 2 * whole
    # A capitalised last word is as often a surname as a noun.
    is_phrase = " of " in name or " in " in name or name.rpartition(" ")[2].islower()
    return votes + is_phrase * noun_votes(head_of(name))


def structure_votes(categories: list[str], templates: list[str]) -> Votes:
    return sum(map(category_votes, categories), no_votes()) + 1.5 * sum(map(template_votes, templates))


def sense_votes(senses: list[WordSense]) -> Votes:
    votes = no_votes()
    for rank, sense in enumerate(senses, 1):
        votes[CLASSES.index(class_of(sense.synset))] += (sense.count + 1) / rank
    return votes / (votes.sum() or 1)


def class_of(synset: Synset) -> Category:
    """WordNet files each class's own top, such as `animal`, in a class apart, and contests under events."""
    if synset.lexname == "noun.Tops":
        return next((category for category in CLASSES if category in synset.lemmas), Category.OTHER)
    if synset.lexname == "noun.event" and any(above.id == _SOCIAL_EVENT for above in wordnet().ancestors(synset)):
        return Category.ACT
    return synset.category
