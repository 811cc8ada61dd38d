"""Which sense of an ambiguous tag each photo means, by the tags beside it (the paper's section 6.4)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, TagEvidence, collect_votes
from pipeline.classify.homonyms import Homonym, homonyms
from pipeline.classify.meanings import Meaning, nouns
from pipeline.classify.phrases import Phrase
from pipeline.classify.relatives import Beliefs
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.reasons import because
from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import Level, Place, gazetteer
from pipeline.knowledge.wordnet import Synset, wordnet

PHOTOS = 1000  # sampled for a tag
SURE = 0.6  # of a companion's category, before it serves as a cue
KIN = 60  # the most tags under a heading whose members still count as related

# What one companion is worth. A photo leaves its tag's usual sense for a lead of 1.
RELATED_PLACE, RELATED_WORD = 2.0, 1.0
SAME_CATEGORY = {Category.FOOD: 1.0, Category.ANIMAL: 0.5}


@dataclass(frozen=True)
class Candidate:
    """One sense of an ambiguous tag, and what the library says for it."""

    homonym: Homonym
    cues: dict[str, float]
    support: float  # the share of the tag's contributors that have a photo whose cues favour it
    contributors: int

    @property
    def confidence(self) -> float:
        """That the library uses this sense at all, by Laplace's rule."""
        return (self.contributors + 1) / (self.contributors + 2)


def weigh_senses(
    corpus: Corpus, contributor: NDArray[Any], phrases: Sequence[Phrase], beliefs: Beliefs
) -> dict[int, list[Candidate]]:
    """The candidates of each ambiguous tag."""
    index, postings = _CueIndex(phrases, beliefs), corpus.uses.T.tocsr()
    weighed: dict[int, list[Candidate]] = {}
    for tag, phrase in enumerate(phrases):
        if not (senses := homonyms(phrase) if nouns(phrase.name) else []):
            continue
        rows = postings.indices[postings.indptr[tag] : postings.indptr[tag + 1]]
        if len(senses) < 2 or not len(rows):
            continue
        rows = rows[:: len(rows) // PHOTOS + 1]
        photos = corpus.uses[rows]
        companions, column = np.unique(photos.indices, return_inverse=True)
        cues = np.array([index.weights(sense, companions) for sense in senses]) * (companions != tag)
        scores = np.add.reduceat(cues[:, column], photos.indptr[:-1], axis=1)
        for sense, score in zip(senses, scores, strict=True):
            if sense.place:
                score += sense.presence(corpus.lat[rows], corpus.lon[rows])
        runner_up, everyone = np.sort(scores, axis=0)[-2].clip(0), len(set(contributor[rows].tolist()))
        weighed[tag] = []
        for sense, weights, score in zip(senses, cues, scores, strict=True):
            contributors = len(set(contributor[rows[score >= runner_up + 1]].tolist()))
            named = {corpus.tags[companions[at]]: float(weights[at]) for at in np.flatnonzero(weights)}
            weighed[tag].append(Candidate(sense, named, contributors / everyone, contributors))
    return weighed


def cue_evidence(candidates: dict[int, list[Candidate]], size: int) -> TagEvidence:
    def clues_of(tag: int) -> Iterator[Clue]:
        for candidate in candidates[tag]:
            if candidate.contributors:
                reason = because(
                    "Its photos point to this sense: {definition}.", definition=candidate.homonym.definition
                )
                yield Clue(candidate.homonym.category, candidate.support, reason, "library")

    return TagEvidence({"cued sense": collect_votes(range(size), clues_of, candidates)})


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

    def weights(self, sense: Homonym, companions: NDArray[Any]) -> NDArray[Any]:
        if sense.place:
            return RELATED_PLACE * np.isin(companions, self._around(sense.place))
        meaning = sense.meaning
        # Any food tells an animal's meat from the animal, but it is no sign that `bologna` is the sausage.
        creature = meaning.usual_name and any(other.category == Category.ANIMAL for other in nouns(meaning.lemma))
        alike = (self._category[companions] == COLUMN[sense.category]) * creature
        related = RELATED_WORD * np.isin(companions, self._related(meaning))
        return np.maximum(related, alike * SAME_CATEGORY.get(sense.category, 0))

    def _around(self, place: Place) -> list[int]:
        """What it lies in and what lies in it. A town's country says too little, and its region's towns say enough."""
        above = gazetteer().ancestors(place)
        if place.level == Level.TOWN:
            return self._find([place.term, above[0].term], [place.term, above[0].term])
        return self._find([place.term, *(area.term for area in above[:1])], [place.term])

    def _related(self, meaning: Meaning) -> list[int]:
        synset = meaning.synset
        above = wordnet().ancestors(synset)[: None if meaning.category in SAME_CATEGORY else 2]
        # Of a definition's words, only those for its own kind of thing; a mythical bird has none but `bird`.
        kinds = {COLUMN[Category.ANIMAL if meaning.category == Category.PERSON else meaning.category]}
        defining = self._find(re.findall(r"[a-z]{4,}", meaning.definition), [])
        headings = [name for name in (synset.id, *synset.hypernyms) if len(self._under.get(name, ())) <= KIN]
        below = [squash(wordnet().synset(kind).lemmas[0]) for kind in synset.hyponyms]
        named = self._find([synset.id, *(one.id for one in above), *below], headings)
        return named + [tag for tag in defining if self._category[tag] in kinds]

    def _find(self, names: list[str], headings: list[str]) -> list[int]:
        named = [tag for name in names for tag in self._named.get(name, ())]
        return named + [tag for heading in headings for tag in self._under.get(heading, ())]


def _headings(synset: Synset) -> list[str]:
    """Its parents and grandparents."""
    return [*synset.hypernyms, *(above for parent in synset.hypernyms for above in wordnet().synset(parent).hypernyms)]
