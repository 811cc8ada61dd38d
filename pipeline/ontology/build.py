"""From classified tags to concepts and trees."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress, part, silent
from pipeline.core.rulings import Ruling
from pipeline.core.shards import FanOut, in_turn
from pipeline.core.vocabulary import Placements, Reading, Relation, Vocabulary
from pipeline.ontology.best import best_vocabulary
from pipeline.ontology.draft import seeded_relation
from pipeline.ontology.english_words import with_english_words
from pipeline.ontology.headings import headings
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.model import shipped_model
from pipeline.ontology.paper import paper_vocabulary
from pipeline.ontology.thresholds import Thresholds

__all__ = ["Thresholds", "build_vocabulary"]


def build_vocabulary(
    corpus: Corpus,
    readings: list[Reading],
    senses: Placements,
    method: Method,
    thresholds: Thresholds,
    rulings: Sequence[Ruling] = (),
    previous: Vocabulary | None = None,
    fan_out: FanOut = in_turn,
    progress: Progress = silent,
    only_headings: frozenset[str] | None = None,
) -> Vocabulary:
    """What the model alone thinks. The rulings are its training examples, and the paper's method learns from none."""
    if method == Method.PAPER:
        return paper_vocabulary(corpus, readings, thresholds, fan_out, progress)
    library_features = LibraryFeatures.of(corpus, readings, senses, rulings, fan_out, part(progress, 0, 0.3))
    learned = best_vocabulary(
        library_features, shipped_model(), thresholds, rulings, previous, fan_out, part(progress, 0.3, 1), only_headings
    )
    learned = replace(learned, readings=readings, relations=[*learned.relations, *_second_parents(learned)])
    return with_english_words(learned)


def _second_parents(vocabulary: Vocabulary) -> Iterator[Relation]:
    """A sunset is a time of day and a sky. It goes under the nearest heading that the library has for the second."""
    concept_of = {term: concept.id for concept in vocabulary.concepts if concept.seeded for term in concept.terms}
    for path in headings().second_paths:
        child, *above = (concept_of.get(seed.term) for seed in path.seeds)
        if child and (parent := next(filter(None, above), None)):
            yield seeded_relation(parent, child, path)
