"""From classified tags to concepts and trees."""

from collections.abc import Sequence

from msgspec.structs import replace

from pipeline.core.categories import Method
from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress, part, silent
from pipeline.core.rulings import Ruling
from pipeline.core.shards import FanOut, in_turn
from pipeline.core.vocabulary import Placements, Reading, Vocabulary
from pipeline.ontology.best import best_vocabulary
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
) -> Vocabulary:
    """What the model alone thinks. The rulings are its training examples, and the paper's method learns from none."""
    if method == Method.PAPER:
        return paper_vocabulary(corpus, readings, thresholds, fan_out, progress)
    library_features = LibraryFeatures.of(corpus, readings, senses, rulings, fan_out, part(progress, 0, 0.3))
    learned = best_vocabulary(
        library_features, shipped_model(), thresholds, rulings, previous, fan_out, part(progress, 0.3, 1)
    )
    return replace(learned, readings=readings)
