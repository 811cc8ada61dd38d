"""The paper's experiments: the search for variables (4.4.1), the threshold (4.4.2) and coverage (6.2)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from pipeline.core.categories import Category, Method
from pipeline.core.progress import Progress, part
from pipeline.core.shards import FanOut
from pipeline.core.vocabulary import Reading
from pipeline.wikipedia.articles import ArticleClassifier
from pipeline.wikipedia.ground_truth import GroundTruth, TrainingArticles
from pipeline.wikipedia.model import TagModel
from pipeline.wikipedia.paper import PaperClassifier
from pipeline.wikipedia.sources import read_wikis, working_in
from pipeline.wikipedia.structure import Network, StructureFeatures, Variables, Weighting
from pipeline.wikipedia.svm import HeldOut, ThresholdScore
from pipeline.wikipedia.tables import open_tables

MOST_ARCS = 5
CLASS_PRECISION_FLOOR = 0.8
PAPER_CATEGORIES = tuple(c for c in Category if c not in (Category.PHENOMENON, Category.OTHER, Category.NOISE))


@dataclass(frozen=True)
class Trial:
    variables: Variables
    outcome: ThresholdScore  # at a threshold of 0
    worst_class_precision: float


@dataclass(frozen=True)
class ArticleExperiments:
    language: str
    trials: list[Trial]
    held_out: dict[Method, HeldOut]

    @property
    def winner(self) -> Trial:
        """The greatest F1 of those whose every class passes the floor, or of all if none does."""
        return max(self.trials, key=lambda t: (t.worst_class_precision > CLASS_PRECISION_FLOOR, t.outcome.f1))


@dataclass(frozen=True)
class CoveredShare:
    tags: Counter[Category]
    uses: Counter[Category]


def experiment_on_articles(
    dumps: Sequence[str], work: Path, model: TagModel, fan_out: FanOut, progress: Progress
) -> list[ArticleExperiments]:
    results = []
    with working_in(work):
        wikis = read_wikis(dumps, work, fan_out, part(progress, 0, 0.2))
        for number, wiki in enumerate(wikis):
            step = part(part(progress, 0.2, 1), number / len(wikis), (number + 1) / len(wikis))
            with open_tables(wiki.pieces, wiki.langlinks, work) as tables:
                truth = GroundTruth(wiki.site.language, model.names)
                classifier = ArticleClassifier.fit(tables, wiki.site, truth, "recall", part(step, 0, 0.3))
            trials = search(classifier.paper.features.network, classifier.examples, part(step, 0.3, 1))
            held_out = {Method.PAPER: classifier.paper.held_out, Method.BEST: classifier.best.held_out}
            results.append(ArticleExperiments(wiki.site.language, trials, held_out))
    return results


def search(network: Network, examples: TrainingArticles, progress: Progress) -> list[Trial]:
    """Every combination. Where a network has no arcs, going further changes nothing, and is not tried twice."""
    arcs = range(MOST_ARCS + 1)
    combinations = list(product(arcs, arcs, Weighting))
    farthest = [MOST_ARCS if network.arcs[kind].nnz else 1 for kind in (network.is_category, ~network.is_category)]
    tried: dict[Variables, HeldOut] = {}
    trials = []
    for category_arcs, template_arcs, weighting in combinations:
        same = Variables(min(category_arcs, farthest[0]), min(template_arcs, farthest[1]), weighting)
        if same not in tried:
            tried[same] = PaperClassifier.fit(StructureFeatures(network, examples.sample, same), examples).held_out
        variables = Variables(category_arcs, template_arcs, weighting)
        trials.append(Trial(variables, tried[same].outcome(0), tried[same].worst_class_precision(0)))
        progress(len(trials) / len(combinations))
    return trials


def coverage(readings: Sequence[Reading], photo_counts: Sequence[int]) -> dict[str, CoveredShare]:
    """What WordNet alone classifies of the tags that the paper's method read, and what it does with Wikipedia."""
    wordnet, classtag = CoveredShare(Counter(), Counter()), CoveredShare(Counter(), Counter())
    for reading, photos in zip(readings, photo_counts, strict=True):
        if reading.category in PAPER_CATEGORIES:
            for system in (classtag,) if reading.source == "wikipedia" else (classtag, wordnet):
                system.tags[reading.category] += 1
                system.uses[reading.category] += photos
    return {"WordNet": wordnet, "ClassTag": classtag}
