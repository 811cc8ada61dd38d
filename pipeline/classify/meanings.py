"""A word's senses in WordNet, each with the category that a photographer would give it."""

from functools import cache
from typing import NamedTuple

from pipeline.core.categories import Category
from pipeline.knowledge.wordnet import PartOfSpeech, Synset, wordnet

_PARTS_OF_SPEECH: dict[PartOfSpeech, float] = {"n": 1, "a": 1, "v": 0.15, "r": 0.3}  # tags are seldom verbs
_BY_CLASS = {"noun.event": Category.ACT, "noun.process": Category.PHENOMENON}
# Where WordNet's class is not what a photographer would say, or is only `noun.Tops`.
_BY_ANCESTOR = {
    "person": Category.PERSON,
    "people": Category.PERSON,
    "animal": Category.ANIMAL,
    "wildlife": Category.ANIMAL,
    "animal group": Category.ANIMAL,
    "plant": Category.PLANT,
    "vegetation": Category.PLANT,
    "food": Category.FOOD,
    "artifact": Category.ARTIFACT,
    "location": Category.LOCATION,
    "atmospheric condition": Category.PHENOMENON,
    "cloud": Category.PHENOMENON,
    "sign": Category.ARTIFACT,
}


class Meaning(NamedTuple):
    category: Category
    share: float  # of the word's uses
    lemma: str
    synset: Synset
    attested: bool  # WordNet's sense-tagged texts have it

    @property
    def definition(self) -> str:
        return self.synset.gloss.partition(";")[0].strip()

    @property
    def usual_name(self) -> bool:
        """`dog` is the usual name of the animal, but not of the sausage."""
        return self.synset.lemmas[0] == self.lemma

    @property
    def proper(self) -> bool:
        return self.lemma[0].isupper()


@cache
def meanings(name: str) -> tuple[Meaning, ...]:
    """Every sense of a word or of its base forms, nouns first and commonest first."""
    if not wordnet().may_have(name):
        return ()
    inflectable = name in wordnet() or name.endswith(("ed", "ing", "er", "est"))
    found = [
        (sense, weight * (sense.count + 1 / rank) ** 0.7)
        for pos, weight in _PARTS_OF_SPEECH.items()
        if pos == "n" or inflectable
        for rank, sense in enumerate(wordnet().lookup(name, pos), 1)
    ]
    total = sum(weight for _, weight in found)
    return tuple(
        Meaning(category_of_sense(sense.synset), weight / total, sense.lemma, sense.synset, sense.count > 0)
        for sense, weight in found
    )


@cache
def nouns(name: str) -> tuple[Meaning, ...]:
    return tuple([meaning for meaning in meanings(name) if meaning.synset.id[0] == "n"])


def is_kind_of(name: str, kind: str) -> bool:
    """In any of their senses."""
    kinds = {sense.synset.id for sense in wordnet().lookup(kind)}
    return any(above.id in kinds for sense in wordnet().lookup(name) for above in wordnet().ancestors(sense.synset))


@cache
def category_of_sense(synset: Synset) -> Category:
    if synset.lexname in ("noun.Tops", "noun.group", "noun.state", "noun.communication", "noun.object"):
        for above in (synset, *wordnet().ancestors(synset)):
            if above.lemmas[0] in _BY_ANCESTOR:
                return _BY_ANCESTOR[above.lemmas[0]]
    return _BY_CLASS.get(synset.lexname, synset.category)
