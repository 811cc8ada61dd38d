"""Our article classifier: head nouns label most articles, and SVMs on words and structure learn from those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from pipeline.categories import Category
from pipeline.progress import Progress, part, silent
from pipeline.wikipedia.ground_truth import Examples, is_held_out
from pipeline.wikipedia.heads import article_votes, whole_title_votes
from pipeline.wikipedia.names import CLASSES
from pipeline.wikipedia.structure import StructureFeatures
from pipeline.wikipedia.svm import HeldOut, Labels, Scores, Svms, as_labels, chances, sharpness
from pipeline.wikipedia.tables import Article
from pipeline.wikipedia.words import article_words, hashed, lead_words, title_words

THRESHOLDS = np.linspace(0.2, 0.98, 40).round(2).tolist()
_CLEAR_MAJORITY = 0.6
_NO_DOUBT = 0.9
_COST = 0.5


@dataclass(frozen=True)
class BestClassifier:
    structure: StructureFeatures
    svms: Svms
    sharpness: float
    held_out: HeldOut

    @classmethod
    def fit(cls, structure: StructureFeatures, examples: Examples, english: bool, progress: Progress = silent) -> Self:
        given = list(zip(examples.labelled, examples.labels, strict=True))
        lessons = [pair for pair in (_voted(examples) if english else given) if not is_held_out(pair[0])]
        tests = [pair for pair in (_unambiguous(examples.labelled) if english else given) if is_held_out(pair[0])]
        svms = Svms.fit(*_table(lessons, structure), _COST, part(progress, 0.3, 1))
        matrix, labels = _table(tests, structure)
        factor = sharpness(svms.decide(matrix), labels)
        return cls(structure, svms, factor, HeldOut(chances(factor * svms.decide(matrix)), labels, THRESHOLDS))

    def scores(self, articles: Sequence[Article]) -> Scores:
        """The chance of each class."""
        return chances(self.sharpness * self.svms.decide(_features(articles, self.structure)))


def _voted(examples: Examples) -> Iterator[tuple[Article, Category]]:
    """The articles whose title, categories and infobox mostly agree."""
    for article in {article.title: article for article in examples.sample + examples.labelled}.values():
        votes = article_votes(article.title, article.categories, article.templates)
        if votes.max() > _CLEAR_MAJORITY * (votes.sum() + 0.5):  # the half discounts a lone weak vote
            yield article, CLASSES[votes.argmax()]


def _unambiguous(articles: Sequence[Article]) -> Iterator[tuple[Article, Category]]:
    """Those that WordNet leaves in no doubt. Voted labels would flatter SVMs that read the same words."""
    for article in articles:
        votes = whole_title_votes(article.title)
        if votes is not None and votes.max() > _NO_DOUBT:
            yield article, CLASSES[votes.argmax()]


def _table(pairs: list[tuple[Article, Category]], structure: StructureFeatures) -> tuple[csr_array, Labels]:
    return _features([article for article, _ in pairs], structure), as_labels([label for _, label in pairs])


def _features(articles: Sequence[Article], structure: StructureFeatures) -> csr_array:
    words = hashed(map(article_words, articles))
    words += 0.6 * hashed(title_words(article.title) for article in articles) + 0.5 * hashed(map(lead_words, articles))
    return hstack([words, 0.5 * structure.matrix(articles)], format="csr")
