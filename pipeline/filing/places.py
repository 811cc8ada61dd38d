"""Filing photos under the places where they were taken."""

import numpy as np

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, Ground
from pipeline.core.terms import tag_term
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.ontology.draft import VocabularyBuilder
from pipeline.ontology.positions import NOWHERE, locate, place_path
from pipeline.usage.arrays import rows_by_value


def file_by_position(corpus: Corpus, added: VocabularyBuilder) -> Filings:
    """Places that the vocabulary lacks are planted in `added`."""
    parts = []
    if not np.isnan(corpus.lat).all():
        areas = {added.concept_of.get(area.term): area.index for area in gazetteer().regions()}
        tag_places = np.array([areas.get(added.concept_of[tag_term(tag)], -1) for tag in corpus.tags], np.int32)
        places = locate(corpus, tag_places)
        for index, rows in rows_by_value(places, places != NOWHERE):
            added.plant(path := place_path(index))
            parts.append(Filings.under(path.seeds[0].term, rows, Ground.POSITION))
    return Filings.join(parts)
