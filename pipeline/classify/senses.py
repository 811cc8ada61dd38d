"""An ambiguous tag's other senses, and the photos that mean them."""

from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.categories import Category
from pipeline.classify.cues import REALMS, RELATED_PLACE, Candidate
from pipeline.classify.evidence import described
from pipeline.corpus import Corpus
from pipeline.knowledge.gazetteer import distance_km, gazetteer, unit_vectors
from pipeline.terms import sense_term
from pipeline.vocabulary import Placements, Reading, Sense

LEAST_SUPPORT = 0.02
# The apple on the tree is the apple on the plate.
_ALIKE = {Category.FOOD, Category.PLANT}


def other_senses(label: str, category: Category, candidates: Sequence[Candidate]) -> Iterator[Sense]:
    """The senses that some photos have in place of `category`. Cues for the usual sense count against them."""
    usual = next((candidate for candidate in candidates if candidate.category == category), None)
    for rival in candidates if usual else ():
        if REALMS[rival.category] == REALMS[category] or {rival.category, category} == _ALIKE:
            continue
        # A dinner filed under a country is absurd enough for one voice to be heard.
        enough = 1 if Category.LOCATION in (category, rival.category) else 2
        if usual and rival.voices >= enough and rival.support >= LEAST_SUPPORT:
            cues = {tag: rival.cues.get(tag, 0) - usual.cues.get(tag, 0) for tag in rival.cues | usual.cues}
            example = max(cues, key=cues.__getitem__)
            reason = f"Beside tags such as “{example}” it is {described(rival.category)}: {rival.definition}."
            confidence = round((rival.voices + 1) / (rival.voices + 2), 3)
            yield Sense(rival.category, label, confidence, reason, {tag: cue for tag, cue in cues.items() if cue})


def assign_senses(corpus: Corpus, readings: Sequence[Reading]) -> Placements:
    """The photos of each other sense. The readings may be those of an older corpus."""
    ambiguous = [reading for reading in readings if reading.senses and reading.tag in corpus.tag_index]
    postings = corpus.uses[:, [corpus.tag_index[reading.tag] for reading in ambiguous]].T.tocsr()
    placements = {}
    for number, reading in enumerate(ambiguous):
        rows = np.sort(postings.indices[postings.indptr[number] : postings.indptr[number + 1]]).astype(np.int32)
        cues = np.zeros((len(corpus.tags), len(reading.senses)), np.float32)
        for column, sense in enumerate(reading.senses):
            known = sense.cues.keys() & corpus.tag_index.keys()
            cues[[corpus.tag_index[tag] for tag in known], column] = [sense.cues[tag] for tag in known]
        scores = corpus.uses[rows] @ cues
        # Having been taken in the place of that name outweighs any companions.
        towards_place = [
            (s.category == Category.LOCATION) - (reading.category == Category.LOCATION) for s in reading.senses
        ]
        if any(towards_place):
            scores += np.outer(_taken_there(corpus, rows, reading.tag), towards_place) * 10 * RELATED_PLACE
        chosen = np.where(scores.max(axis=1) >= 1, scores.argmax(axis=1), -1)
        for column, sense in enumerate(reading.senses):
            if (chosen == column).any():
                placements[sense_term(reading.tag, sense.category)] = rows[chosen == column]
    return placements


def _taken_there(corpus: Corpus, rows: np.ndarray, name: str) -> np.ndarray:
    points, there = unit_vectors(corpus.lat[rows], corpus.lon[rows]), np.zeros(len(rows), bool)
    for place in (match.place for match in gazetteer().find(name)[:1]):
        there |= distance_km(points, unit_vectors(place.lat, place.lon)) <= place.radius
    return there
