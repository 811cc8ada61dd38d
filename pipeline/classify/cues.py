"""Which sense of an ambiguous tag each photo means, by the tags beside it (the paper's section 6.4)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.categories import Category
from pipeline.classify.dictionary import Meaning, nouns
from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, Evidence, hear
from pipeline.classify.phrases import Phrase
from pipeline.classify.references import fame, place_described
from pipeline.classify.relatives import Beliefs
from pipeline.corpus import Corpus
from pipeline.knowledge.gazetteer import Level, Place, gazetteer
from pipeline.knowledge.wordnet import Synset, squash, wordnet

PHOTOS = 1000  # sampled for a tag
FAMOUS = 0.45  # a town of 50,000
SURE = 0.6  # of a companion's category, before it serves as a cue
KIN = 150  # the most tags under a heading whose members still count as related

# What one companion is worth. A photo leaves its tag's usual sense for a lead of 1.
RELATED_PLACE, RELATED_WORD = 2.0, 1.0
SAME_CATEGORY = {Category.FOOD: 1.0, Category.ANIMAL: 0.5, Category.PLANT: 0.5}

# Categories in one realm are aspects of one thing, as the rock that is an object and the rock that is a substance.
REALMS = {
    Category.LOCATION: "place",
    Category.ANIMAL: "animal",
    Category.PLANT: "plant",
    Category.FOOD: "food",
    Category.ARTIFACT: "made",
    Category.OBJECT: "nature",
    Category.SUBSTANCE: "nature",
    Category.PHENOMENON: "nature",
    Category.TIME: "time",
}


@dataclass(frozen=True)
class Candidate:
    """One sense of an ambiguous tag, and what the library says for it."""

    category: Category
    definition: str
    cues: dict[str, float]
    support: float  # the share of the tag's voices that have a photo whose cues favour it
    voices: int


def weigh_senses(
    corpus: Corpus, voice: NDArray[Any], phrases: Sequence[Phrase], beliefs: Beliefs
) -> dict[int, list[Candidate]]:
    """The candidates of each tag that has senses in several realms."""
    index, postings = _CueIndex(phrases, beliefs), corpus.uses.T.tocsr()
    weighed = {}
    for tag, phrase in enumerate(phrases):
        senses = _senses(phrase)
        rows = postings.indices[postings.indptr[tag] : postings.indptr[tag + 1]]
        if len({REALMS[category] for category in senses}) < 2 or not len(rows):
            continue
        rows = rows[:: len(rows) // PHOTOS + 1]
        photos = corpus.uses[rows]
        companions, column = np.unique(photos.indices, return_inverse=True)
        cues = np.array([index.weights(sense, companions) for sense in senses.values()]) * (companions != tag)
        scores = np.add.reduceat(cues[:, column], photos.indptr[:-1], axis=1)
        ranked, everyone = np.sort(scores, axis=0), len(set(voice[rows].tolist()))
        weighed[tag] = []
        for (category, sense), weights, score in zip(senses.items(), cues, scores, strict=True):
            voices = len(set(voice[rows[score >= ranked[-2] + 1]].tolist()))
            named = {corpus.tags[companions[at]]: float(weights[at]) for at in np.flatnonzero(weights)}
            definition = place_described(sense) if isinstance(sense, Place) else sense.definition
            weighed[tag].append(Candidate(category, definition, named, voices / everyone, voices))
    return weighed


def cue_evidence(candidates: dict[int, list[Candidate]], size: int) -> Evidence:
    def testify(tag: int) -> Iterator[Clue]:
        for candidate in candidates.get(tag, ()):
            if candidate.voices:
                reason = f"The tags beside it point to this sense: {candidate.definition}"
                yield Clue(candidate.category, candidate.support, reason, "library")

    return Evidence({"cued sense": hear(range(size), testify)})


def famous_place(phrase: Phrase) -> Place | None:
    return next((match.place for match in phrase.places if match.primary and fame(match) >= FAMOUS), None)


def _senses(phrase: Phrase) -> dict[Category, Meaning | Place]:
    """The commonest concrete sense in each category."""
    senses: dict[Category, Meaning | Place] = {}
    for meaning in nouns(phrase.name):
        if meaning.category in REALMS and meaning.category != Category.LOCATION and not meaning.synset.instance:
            senses.setdefault(meaning.category, meaning)
    if senses and (place := famous_place(phrase)):
        senses[Category.LOCATION] = place
    return senses


class _CueIndex:
    """The library's tags, by what they are and by what they are a kind or a part of."""

    def __init__(self, phrases: Sequence[Phrase], beliefs: Beliefs) -> None:
        self._category = np.where(beliefs.shares.max(axis=1) >= SURE, beliefs.shares.argmax(axis=1), -1)
        self._named, self._under = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for tag, (phrase, column) in enumerate(zip(phrases, self._category.tolist(), strict=True)):
            self._named[phrase.name].append(tag)
            if column == COLUMN[Category.LOCATION] and phrase.places:
                place = phrase.places[0].place
                self._named[place.term].append(tag)
                for above in gazetteer().ancestors(place):
                    self._under[above.term].append(tag)
            elif column >= 0 and (found := [m for m in nouns(phrase.name) if m.category == CATEGORIES[column]]):
                self._named[found[0].synset.id].append(tag)
                for heading in _headings(found[0].synset):
                    self._under[heading].append(tag)

    def weights(self, sense: Meaning | Place, companions: NDArray[Any]) -> NDArray[Any]:
        if isinstance(sense, Place):
            above = gazetteer().ancestors(sense)
            around = above[:1] if sense.level == Level.TOWN else []
            related = self._find([place.term for place in above], [place.term for place in (sense, *around)])
            return RELATED_PLACE * np.isin(companions, related)
        synset = sense.synset
        defining = [word for word in re.findall(r"[a-z]{4,}", sense.definition) if self._is_of(word, sense.category)]
        names = [synset.id, *synset.part_of, *(above.id for above in wordnet().ancestors(synset)), *defining]
        headings = [name for name in (synset.id, *synset.hypernyms) if len(self._under.get(name, ())) <= KIN]
        # `dog` can mean a sausage, but food beside it is no sign that it does.
        own_name = squash(synset.lemmas[0]) == squash(sense.lemma)
        alike = (self._category[companions] == COLUMN[sense.category]) * SAME_CATEGORY.get(sense.category, 0) * own_name
        return np.maximum(alike, RELATED_WORD * np.isin(companions, self._find(names, headings)))

    def _is_of(self, name: str, category: Category) -> bool:
        return any(self._category[tag] == COLUMN[category] for tag in self._named.get(name, ()))

    def _find(self, names: list[str], headings: list[str]) -> list[int]:
        named = [tag for name in names for tag in self._named.get(name, ())]
        return named + [tag for heading in headings for tag in self._under.get(heading, ())]


def _headings(synset: Synset) -> list[str]:
    """Its parents and grandparents."""
    return [*synset.hypernyms, *(above for parent in synset.hypernyms for above in wordnet().synset(parent).hypernyms)]
