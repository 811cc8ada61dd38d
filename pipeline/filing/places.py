"""Filing photos under the places where they were taken."""

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, Ground
from pipeline.ontology.draft import VocabularyBuilder
from pipeline.ontology.positions import NOWHERE, locate, place_path
from pipeline.usage.arrays import rows_by_value


def file_by_position(corpus: Corpus, added: VocabularyBuilder) -> Filings:
    """Places that the vocabulary lacks are planted in `added`."""
    parts, places = [], locate(corpus.lat, corpus.lon)
    for index, rows in rows_by_value(places, places != NOWHERE):
        added.plant(path := place_path(index))
        parts.append(Filings.under(path.seeds[0].term, rows, Ground.POSITION))
    return Filings.join(parts)
