"""The paper's article classifier: SVMs on structure alone, taught by WordNet (section 4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pipeline.core.categories import Category
from pipeline.core.progress import Progress, silent
from pipeline.wikipedia.ground_truth import TrainingArticles, is_held_out
from pipeline.wikipedia.structure import StructureFeatures
from pipeline.wikipedia.svm import HeldOut, Labels, Scores, Svms, as_labels
from pipeline.wikipedia.tables import Article

THRESHOLDS = np.linspace(-0.95, 0.95, 39).round(2).tolist()


def paper_labels(categories: Sequence[Category]) -> Labels:
    """The paper has eleven classes; articles of WordNet's others serve as examples of none of them."""
    return as_labels([Category.OTHER if category == Category.PHENOMENON else category for category in categories])


@dataclass(frozen=True)
class PaperClassifier:
    features: StructureFeatures
    svms: Svms
    held_out: HeldOut

    @classmethod
    def fit(cls, features: StructureFeatures, examples: TrainingArticles, progress: Progress = silent) -> Self:
        matrix, labels = features.matrix(examples.labelled), paper_labels(examples.labels)
        held = np.array([is_held_out(article) for article in examples.labelled], bool)
        svms = Svms.fit(matrix[~held], labels[~held], progress=progress)
        return cls(features, svms, HeldOut(svms.decide(matrix[held]), labels[held], THRESHOLDS))

    def scores(self, articles: Sequence[Article]) -> Scores:
        """The values of the decision functions."""
        return self.svms.decide(self.features.matrix(articles))
