"""Our article classifier: head nouns label most articles, and SVMs on words and structure learn from those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from pipeline.core.categories import Category
from pipeline.core.progress import Progress, part, silent
from pipeline.wikipedia.ground_truth import TrainingArticles, is_held_out
from pipeline.wikipedia.heads import structure_votes, title_votes, whole_title_votes
from pipeline.wikipedia.names import CLASSES
from pipeline.wikipedia.structure import StructureFeatures
from pipeline.wikipedia.svm import HeldOut, Labels, Scores, Svms, as_labels, chances, sharpness
from pipeline.wikipedia.tables import Article
from pipeline.wikipedia.words import article_words, hashed, lead_words, title_words

THRESHOLDS = np.linspace(0.1, 0.98, 45).round(2).tolist()  # a class with less chance is never an answer
_CLEAR_MAJORITY = 0.6
_NO_DOUBT = 0.9
_COST = 0.5
_VOTE_WEIGHT, _VOTE_SMOOTHING = 0.2, 0.3


@dataclass(frozen=True)
class _Judge:
    """The decision values of the SVMs, with the head nouns' votes, which matter most where the dump is small."""

    structure: StructureFeatures
    svms: Svms
    english: bool

    def decide(self, articles: Sequence[Article]) -> Scores:
        decisions = self.svms.decide(_features(articles, self.structure))
        if self.english and articles:
            votes = np.array([structure_votes(article.categories, article.templates) for article in articles])
            decisions += _VOTE_WEIGHT * np.log(votes + _VOTE_SMOOTHING)
        return decisions


@dataclass(frozen=True)
class BestClassifier:
    judge: _Judge
    sharpness: float
    held_out: HeldOut

    @classmethod
    def fit(
        cls, structure: StructureFeatures, examples: TrainingArticles, english: bool, progress: Progress = silent
    ) -> Self:
        given = list(zip(examples.labelled, examples.labels, strict=True))
        articles, labels = _columns(
            pair for pair in (_voted(examples) if english else given) if not is_held_out(pair[0])
        )
        svms = Svms.fit(_features(articles, structure), labels, _COST, part(progress, 0.3, 1))
        judge = _Judge(structure, svms, english)
        tests = _unambiguous(examples.labelled) if english else given
        articles, labels = _columns(pair for pair in tests if is_held_out(pair[0]))
        decisions = judge.decide(articles)
        factor = sharpness(decisions, labels)
        return cls(judge, factor, HeldOut(chances(factor * decisions), labels, THRESHOLDS))

    def scores(self, articles: Sequence[Article]) -> Scores:
        """The chance of each class."""
        return chances(self.sharpness * self.judge.decide(articles))


def _voted(examples: TrainingArticles) -> Iterator[tuple[Article, Category]]:
    """The articles whose title, categories and infobox mostly agree."""
    for article in {article.title: article for article in examples.sample + examples.labelled}.values():
        votes = title_votes(article.title) + structure_votes(article.categories, article.templates)
        if votes.max() > _CLEAR_MAJORITY * (votes.sum() + 0.5):  # the half discounts a lone weak vote
            yield article, CLASSES[votes.argmax()]


def _unambiguous(articles: Sequence[Article]) -> Iterator[tuple[Article, Category]]:
    """Those that WordNet leaves in no doubt. Voted labels would flatter SVMs that read the same words."""
    for article in articles:
        votes = whole_title_votes(article.title)
        if votes is not None and votes.max() > _NO_DOUBT:
            yield article, CLASSES[votes.argmax()]


def _columns(pairs: Iterable[tuple[Article, Category]]) -> tuple[list[Article], Labels]:
    rows = list(pairs)
    return [article for article, _ in rows], as_labels([label for _, label in rows])


def _features(articles: Sequence[Article], structure: StructureFeatures) -> csr_array:
    words = hashed(map(article_words, articles))
    words += 0.6 * hashed(title_words(article.title) for article in articles) + 0.5 * hashed(map(lead_words, articles))
    return hstack([words, 0.5 * structure.matrix(articles)], format="csr")
