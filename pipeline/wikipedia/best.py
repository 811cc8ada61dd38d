"""Our article classifier: head nouns label most articles, and SVMs on words and structure learn from those."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from pipeline.progress import Progress, part, silent
from pipeline.wikipedia.ground_truth import Examples, is_held_out
from pipeline.wikipedia.heads import article_votes
from pipeline.wikipedia.names import CLASSES
from pipeline.wikipedia.structure import StructureFeatures
from pipeline.wikipedia.svm import HeldOut, Labels, Scores, Svms, as_labels, chances, sharpness
from pipeline.wikipedia.tables import Article
from pipeline.wikipedia.words import article_words, hashed, lead_words, title_words

THRESHOLDS = np.linspace(0.2, 0.98, 40).round(2).tolist()
_CLEAR_MAJORITY = 0.6
_COST = 0.5


@dataclass(frozen=True)
class BestClassifier:
    structure: StructureFeatures
    svms: Svms
    sharpness: float
    held_out: HeldOut

    @classmethod
    def fit(cls, structure: StructureFeatures, examples: Examples, english: bool, progress: Progress = silent) -> Self:
        articles, labels = _voted(examples) if english else (examples.labelled, as_labels(examples.labels))
        matrix = _features(articles, structure)
        held = np.array([is_held_out(article) for article in articles], bool)
        svms = Svms.fit(matrix[~held], labels[~held], _COST, part(progress, 0.3, 1))
        decisions = svms.decide(matrix[held])
        factor = sharpness(decisions, labels[held])
        return cls(structure, svms, factor, HeldOut(chances(factor * decisions), labels[held], THRESHOLDS))

    def scores(self, articles: Sequence[Article]) -> Scores:
        """The chance of each class."""
        return chances(self.sharpness * self.svms.decide(_features(articles, self.structure)))


def _voted(examples: Examples) -> tuple[list[Article], Labels]:
    """The articles whose title, categories and infobox mostly agree."""
    articles = list({article.title: article for article in examples.sample + examples.labelled}.values())
    votes = np.reshape([article_votes(a.title, a.categories, a.templates) for a in articles], (-1, len(CLASSES)))
    clear = votes.max(axis=1) > _CLEAR_MAJORITY * (votes.sum(axis=1) + 0.5)  # the half discounts a lone weak vote
    return [articles[row] for row in np.flatnonzero(clear)], votes[clear].argmax(axis=1)


def _features(articles: Sequence[Article], structure: StructureFeatures) -> csr_array:
    words = hashed(map(article_words, articles))
    words += 0.6 * hashed(title_words(article.title) for article in articles) + 0.5 * hashed(map(lead_words, articles))
    return hstack([words, 0.5 * structure.matrix(articles)], format="csr")
