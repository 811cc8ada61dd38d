"""From classified tags to concepts and trees."""

from collections.abc import Sequence

from pipeline.categories import Method
from pipeline.corpus import Corpus
from pipeline.ontology.paper import paper_vocabulary
from pipeline.ontology.thresholds import Thresholds
from pipeline.progress import Progress, silent
from pipeline.rulings import Ruling
from pipeline.shards import FanOut, in_turn
from pipeline.vocabulary import Placements, Reading, Vocabulary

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
    vocabulary = paper_vocabulary(corpus, readings, thresholds, rulings, fan_out, progress)
    vocabulary.method = method
    return vocabulary
