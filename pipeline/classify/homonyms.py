"""The unrelated things that one tag may name: a country, a bird and a roast."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.meanings import Meaning, nouns
from pipeline.classify.phrases import Phrase
from pipeline.classify.references import fame, place_described
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason
from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Place, distance_km, unit_vectors
from pipeline.knowledge.wordnet import wordnet

FAMOUS = 0.45  # a town of 50,000
MARGIN_KM = 40
THERE, ELSEWHERE = 3.0, -3.0  # what a position is worth, beside the companions' cues

# Other pairs are mostly aspects of one thing, as the rock that is an object and the rock that is a substance.
_THINGS = (Category.ANIMAL, Category.ARTIFACT, Category.FOOD, Category.OBJECT, Category.PLANT, Category.TIME)
_UNRELATED = {
    frozenset(pair)
    for pair in [
        (Category.ANIMAL, Category.FOOD),
        (Category.ANIMAL, Category.ARTIFACT),
        (Category.TIME, Category.OBJECT),
        *((Category.LOCATION, other) for other in (*_THINGS, Category.PERSON)),
    ]
}


@dataclass(frozen=True)
class Homonym:
    meaning: Meaning
    place: Place | None = None  # where it is, if it is a place; of an island, the country

    @property
    def category(self) -> Category:
        return Category.LOCATION if self.place else self.meaning.category

    @property
    def definition(self) -> Reason | str:
        if self.place and squash(self.place.name) == squash(self.meaning.lemma):
            return place_described(self.place)
        return self.meaning.definition

    def presence(self, lat: NDArray[Any], lon: NDArray[Any]) -> NDArray[Any]:
        """What each position says for this place; nothing where it is unknown."""
        if self.place is None:
            return np.zeros(len(lat))
        km = distance_km(unit_vectors(lat, lon), unit_vectors(self.place.lat, self.place.lon))
        return np.where(np.isnan(km), 0, np.where(km <= self.place.radius + MARGIN_KM, THERE, ELSEWHERE))


def unrelated(one: Category, other: Category) -> bool:
    return frozenset((one, other)) in _UNRELATED


def homonyms(phrase: Phrase) -> list[Homonym]:
    """The commonest everyday sense in each category, where another sense is unrelated to it."""
    place = place_called(phrase.name)
    found = {Category.LOCATION: place} if place else {}
    shares = phrase.article.shares if phrase.article else {}
    for meaning in nouns(phrase.name):
        synset = meaning.synset
        known = synset.hyponyms or meaning.attested or shares.get(meaning.category, 0) >= 0.2
        everyday = meaning.usual_name if meaning.category == Category.FOOD and not known else known
        # Beside a place a rare sense will do, but not a rare product: a car in Berlin is no berlin.
        if (everyday or (place and meaning.category != Category.ARTIFACT)) and _is_thing(meaning, phrase):
            found.setdefault(meaning.category, Homonym(meaning))
    return [sense for category, sense in found.items() if any(unrelated(category, other) for other in found)]


def place_called(name: str) -> Homonym | None:
    """Only a place that WordNet has too: any word is the name of some town."""
    for meaning in (meaning for meaning in nouns(name) if meaning.synset.instance):
        names = [name] if meaning.category == Category.LOCATION else []
        if _is_a(meaning, "island"):
            names += [name, *(wordnet().synset(whole).lemmas[0] for whole in meaning.synset.part_of)]
        for match in (match for text in names for match in gazetteer().find(text)[:1]):
            if match.primary and fame(match) >= FAMOUS:
                return Homonym(meaning, match.place)
    return None


def _is_thing(meaning: Meaning, phrase: Phrase) -> bool:
    if meaning.synset.instance or any(lemma.startswith("genus ") for lemma in meaning.synset.lemmas):
        return False
    if meaning.category == Category.TIME:  # `falls` and `springs` are never seasons
        return meaning.lemma == phrase.name
    return meaning.category in _THINGS or _is_a(meaning, "imaginary being")


def _is_a(meaning: Meaning, kind: str) -> bool:
    return any(above.lemmas[0] == kind for above in wordnet().ancestors(meaning.synset))
