"""Filing photos under the places where they were taken: by position, or else by their place tags read together."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, Ground
from pipeline.core.terms import tag_of
from pipeline.core.vocabulary import Vocabulary
from pipeline.filing.tags import set_aside
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, distance_km, unit_vectors
from pipeline.ontology.draft import VocabularyBuilder
from pipeline.ontology.forest import line
from pipeline.ontology.place_votes import LANDMARK, Claim, believed, claim_of, narrowest
from pipeline.ontology.positions import NOWHERE, lineage, place_path, places_of
from pipeline.usage.arrays import rows_by_value

AROUND_TOWN_KM = 25  # beyond its built-up area, a town's name still says where a photo was taken
NAMESAKE_SCORE, MENTION_SCORE = 0.8, 0.5


class PlaceFiler:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._parents = {r.child: r.parent for r in vocabulary.relations if r.confident and r.facet == Facet.WHERE}
        placed = self._parents.keys() | self._parents.values()
        self._concepts = {
            term: concept
            for concept in vocabulary.concepts
            if concept.id in placed or concept.mentions or concept.seeded
            for term in concept.terms
        }

    def file(self, corpus: Corpus, filings: Filings, added: VocabularyBuilder) -> Filings:
        """`filings` with the photos' places, and less those under places where they were not taken.

        Places that the vocabulary lacks are planted in `added`.
        """
        positions = places_of(corpus)
        claims = [self._claim(term) for term in filings.terms]
        claiming = np.array([claim.place >= 0 for claim in claims], np.bool_)[filings.term]
        located = positions[filings.row] >= 0
        checked, voting, wrong = claiming & located, claiming & ~located, np.zeros(len(filings), np.bool_)
        wrong[checked] = self._taken_elsewhere(corpus, positions, filings, claims, checked)
        wrong[voting] = ~believed(filings.row[voting], filings.term[voting], claims)
        named = narrowest(filings.row[voting & ~wrong], filings.term[voting & ~wrong], claims, len(corpus))

        mentioned = self._mentioned(filings, added, (positions == NOWHERE) & (named == NOWHERE))
        parts = [
            set_aside(filings, wrong, added),
            *_under(positions, Ground.POSITION, 1, added),
            *_under(_namesakes(filings, voting & wrong, claims, named), Ground.TAG, NAMESAKE_SCORE, added),
            *_under(mentioned, Ground.TAG, MENTION_SCORE, added),
        ]
        return Filings.join(parts)

    def _claim(self, term: str) -> Claim:
        concept = self._concepts.get(term)
        for id in line(concept.id, self._parents) if concept else ():
            own = next((one for one in self._concepts[id].terms if one.startswith("geo:")), None)
            if own and (place := gazetteer().index_of(own)) >= 0:
                return claim_of(place, tag_of(term) or "") if self._concepts[id] is concept else Claim(place, LANDMARK)
        return Claim()

    def _taken_elsewhere(
        self, corpus: Corpus, positions: NDArray[Any], filings: Filings, claims: list[Claim], chosen: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        """Borders are strict, except that a landmark such as a park may reach into the next region."""
        known, row, term = gazetteer(), filings.row[chosen], filings.term[chosen]
        place = np.array([claim.place for claim in claims], int)
        small = (place >= 0) & (known.rows["level"][place] > Level.REGION)
        reach = np.where(small, known.rows["radius"][place] + AROUND_TOWN_KM, np.inf)
        centre, measured = known.centres(place), np.zeros(len(claims), np.bool_)
        for number in np.unique(term).tolist():
            if extent := self._concepts[filings.terms[number]].extent:
                centre[number], reach[number], measured[number] = unit_vectors(extent.lat, extent.lon), extent.km, True
        wrong = distance_km(unit_vectors(corpus.lat, corpus.lon)[row], centre[term]) > reach[term]
        for level in (Level.CONTINENT, Level.COUNTRY, Level.REGION):
            claimed, true = known.at_level(place, level)[term], known.at_level(positions, level)[row]
            wrong |= (claimed != true) & (claimed >= 0) & (true >= 0) & ~(measured[term] & (level == Level.REGION))
        return wrong

    def _mentioned(self, filings: Filings, added: VocabularyBuilder, unplaced: NDArray[np.bool_]) -> NDArray[np.int32]:
        """For a photo with no place, the one that its other tags mention, as `statelibraryofqueensland` does."""
        concepts = (self._concepts.get(term) or added.concepts.get(term) for term in filings.terms)
        terms = (concept.mentions if concept else "" for concept in concepts)
        claims = [Claim(gazetteer().index_of(term), LANDMARK) if term else Claim() for term in terms]
        chosen = np.array([claim.place >= 0 for claim in claims], np.bool_)[filings.term] & unplaced[filings.row]
        row, term = filings.row[chosen], filings.term[chosen]
        kept = believed(row, term, claims)
        return narrowest(row[kept], term[kept], claims, len(unplaced))


def _namesakes(
    filings: Filings, outvoted: NDArray[np.bool_], claims: list[Claim], named: NDArray[Any]
) -> NDArray[np.int32]:
    """For each photo, the place that an outvoted tag names where its other tags say that it was taken."""
    areas, found = gazetteer().above(named, Level.REGION), np.full(len(named), NOWHERE, np.int32)
    for row, term in zip(filings.row[outvoted].tolist(), filings.term[outvoted].tolist(), strict=True):
        there = (place for place in claims[term].namesakes if any(a.index == areas[row] for a in lineage(place)[1:]))
        found[row] = next(there, found[row])
    return found


def _under(places: NDArray[Any], ground: Ground, score: float, added: VocabularyBuilder) -> Iterator[Filings]:
    for index, rows in rows_by_value(places, places != NOWHERE):
        added.plant(path := place_path(index))
        yield Filings.under(path.seeds[0].term, rows, ground, score)
