"""Fitting a vocabulary learned earlier to the photos as they are now, with no learning."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.core.terms import tag_term
from pipeline.core.vocabulary import Concept, Placements, Vocabulary
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.ontology.compounds import compound_photos
from pipeline.ontology.dates import dated_photos
from pipeline.ontology.draft import SeedPath, VocabularyBuilder
from pipeline.ontology.positions import NOWHERE, locate, place_path
from pipeline.usage.arrays import rows_by_value


def place(corpus: Corpus, vocabulary: Vocabulary) -> tuple[Vocabulary, Placements]:
    """New tags become unclassified concepts; positions and dates file photos under seeded ones."""
    draft = VocabularyBuilder(vocabulary.concepts, vocabulary.relations)
    for tag, spelling in zip(corpus.tags, corpus.spellings, strict=True):
        if (term := tag_term(tag)) not in draft.concept_of:
            draft.add(Concept(term, spelling, (term,)))
    placements: dict[str, NDArray[np.int32]] = {}
    if vocabulary.method == Method.BEST:
        placements.update(compound_photos(corpus, draft.concept_of))
        for path, rows in chain(_located_photos(corpus, draft), dated_photos(corpus)):
            draft.plant(path)
            term = path.seeds[0].term
            placements[term] = np.union1d(placements[term], rows) if term in placements else rows
    return replace(vocabulary, concepts=list(draft.concepts.values()), relations=draft.relations), placements


def _located_photos(corpus: Corpus, draft: VocabularyBuilder) -> Iterator[tuple[SeedPath, NDArray[np.int32]]]:
    if np.isnan(corpus.lat).all():
        return
    areas = {draft.concept_of.get(area.term): area.index for area in gazetteer().regions()}
    tag_places = np.array([areas.get(draft.concept_of[tag_term(tag)], -1) for tag in corpus.tags], np.int32)
    places = locate(corpus, tag_places)
    for index, rows in rows_by_value(places, places != NOWHERE):
        yield place_path(index), rows
