"""One linear SVM a class (section 4), and the threshold below which an article stays unclassified (4.4.2)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.core.categories import Category
from pipeline.core.progress import Progress, silent
from pipeline.wikipedia.names import CLASSES

type Scores = NDArray[np.floating]
"""A row an article, and a column for each of CLASSES."""
type Labels = NDArray[np.integer]
"""Indices into CLASSES."""

OTHER = CLASSES.index(Category.OTHER)  # the last
PRECISION_FLOORS = {"recall": 0.90, "precision": 0.98}  # the paper's ClassTag and ClassTag+
_MOST_VALUES = 15_000_000  # fitting takes some 40 bytes for each
_FEWEST_EXAMPLES = 3
_FEWEST_ANSWERS, _FEWEST_CLASS_ANSWERS = 50, 10
_USUAL_SHARPNESS = 3.5
_UNLEARNED = -1.0  # the decision value of a class with too few examples: a plain no


@dataclass(frozen=True)
class Svms:
    columns: NDArray[np.integer]  # the features that have weights
    weights: NDArray[np.floating]  # columns × classes
    bias: NDArray[np.floating]

    @classmethod
    def fit(cls, features: csr_array, labels: Labels, cost: float = 1.0, progress: Progress = silent) -> Self:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVC

        if features.nnz > _MOST_VALUES:
            rows = np.random.default_rng(0).random(len(labels)) < _MOST_VALUES / features.nnz
            features, labels = features[rows], labels[rows]
        columns = np.flatnonzero(np.bincount(features.indices) > 1)
        used = features[:, columns].astype(np.float64)
        used.indices, used.indptr = used.indices.astype(np.int32), used.indptr.astype(np.int32)  # for liblinear
        weights, bias = (
            np.zeros((len(columns), len(CLASSES)), np.float32),
            np.full(len(CLASSES), _UNLEARNED, np.float32),
        )
        for index in range(len(CLASSES)):
            members = labels == index
            if len(columns) and min(members.sum(), (~members).sum()) >= _FEWEST_EXAMPLES:
                with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                    svm = LinearSVC(C=cost, dual=True, tol=0.01, random_state=0).fit(used, members)
                weights[:, index], bias[index] = svm.coef_[0], svm.intercept_[0]
            progress((index + 1) / len(CLASSES))
        return cls(columns, weights, bias)

    def decide(self, features: csr_array) -> Scores:
        return features[:, self.columns] @ self.weights + self.bias

    def save(self, path: Path) -> None:
        """Weights are rounded to a byte each."""
        step = np.abs(self.weights).max(initial=1) / 127
        steps = np.round(self.weights / step).astype(np.int8)
        np.savez_compressed(
            path, gaps=np.diff(self.columns, prepend=0), steps=steps.T.copy(), step=step, bias=self.bias
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["gaps"].cumsum(), np.ascontiguousarray(saved["steps"].T * saved["step"]), saved["bias"])


@dataclass(frozen=True)
class ThresholdScore:
    """How held-out articles fare at one threshold. An answer of `other` is an abstention."""

    threshold: float
    precision: float
    recall: float
    classified: float  # share of the articles
    ambiguous: float  # share of the classified that pass the threshold in several classes

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def answers(scores: Scores, threshold: float) -> Labels:
    real = scores[:, :OTHER]
    return np.where(real.max(axis=1) > threshold, real.argmax(axis=1), OTHER)


@dataclass(frozen=True)
class HeldOut:
    """Labelled articles that the classifier did not learn from."""

    scores: Scores
    labels: Labels
    thresholds: Sequence[float]  # those worth trying, in rising order

    def outcome(self, threshold: float) -> ThresholdScore:
        answered = answers(self.scores, threshold)
        classified = answered != OTHER
        right = classified & (answered == self.labels)
        several = (self.scores[:, :OTHER] > threshold).sum(axis=1) > 1
        return ThresholdScore(
            threshold,
            precision=_share(right, classified),
            recall=_share(right, self.labels != OTHER),
            classified=_share(classified, np.ones_like(classified)),
            ambiguous=_share(several, classified),
        )

    def worst_class_precision(self, threshold: float) -> float:
        """Among the classes that are answered often enough to be judged."""
        answered = answers(self.scores, threshold)
        classes = np.flatnonzero(np.bincount(answered)[:OTHER] >= _FEWEST_CLASS_ANSWERS)
        return min((_share(self.labels == index, answered == index) for index in classes), default=0.0)

    def tune(self, setting: str) -> ThresholdScore:
        """The most recall at the setting's precision, or else the most precision that a fair number of answers show."""
        outcomes = [self.outcome(threshold) for threshold in self.thresholds]
        telling = [outcome for outcome in outcomes if outcome.classified * len(self.labels) >= _FEWEST_ANSWERS]
        if not telling:
            return outcomes[len(outcomes) // 2]
        floor = min(PRECISION_FLOORS[setting], max(outcome.precision for outcome in telling))
        return next(outcome for outcome in telling if outcome.precision >= floor)


def _share(part: NDArray[np.bool_], whole: NDArray[np.bool_]) -> float:
    return int((part & whole).sum()) / max(int(whole.sum()), 1)


def chances(scores: Scores) -> Scores:
    """The softmax of each row."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def sharpness(scores: Scores, labels: Labels) -> float:
    """The factor that makes `chances` of held-out scores likeliest to give their labels: temperature scaling."""
    if len(labels) < _FEWEST_ANSWERS:
        return _USUAL_SHARPNESS
    rows = np.arange(len(labels))
    return max(np.arange(1, 8, 0.25).tolist(), key=lambda factor: np.log(chances(factor * scores)[rows, labels]).sum())


def as_labels(categories: Sequence[Category]) -> Labels:
    return np.array([CLASSES.index(category) for category in categories], np.int64)


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix
