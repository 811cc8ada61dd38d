"""From classified tags to concepts and trees."""

from collections.abc import Sequence

from msgspec.structs import replace

from pipeline.categories import Method
from pipeline.corpus import Corpus
from pipeline.ontology.best import best_vocabulary
from pipeline.ontology.model import shipped_model
from pipeline.ontology.paper import paper_vocabulary
from pipeline.ontology.study import Study
from pipeline.ontology.thresholds import Thresholds
from pipeline.progress import Progress, part, silent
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
    if method == Method.PAPER:
        return paper_vocabulary(corpus, readings, thresholds, rulings, fan_out, progress)
    study = Study.of(corpus, readings, senses, rulings, fan_out, part(progress, 0, 0.3))
    learned = best_vocabulary(study, shipped_model(), thresholds, rulings, previous, fan_out, part(progress, 0.3, 1))
    return replace(learned, readings=readings)
