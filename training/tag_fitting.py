"""Fits the tag classifier's network to labelled evidence."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from pipeline.classify.evidence import CATEGORIES
from pipeline.classify.model import Inputs, TagClassifier
from pipeline.evaluation.labels import TagLabel

HIDDEN_UNITS = 48
EPOCHS = 14
DECAY = 0.03
EASY_SHARE = 0.3  # of the wrong categories that no signal argues for, which teach little and are most of the rows


@dataclass(frozen=True)
class TagExamples:
    """A label appears once for each setting that its tag was seen in."""

    signals: NDArray[Any]
    facts: NDArray[Any]
    inputs: Inputs
    labels: Sequence[TagLabel]
    weights: NDArray[Any]

    def only(self, kept: NDArray[np.bool_]) -> TagExamples:
        labels = [label for label, keep in zip(self.labels, kept, strict=True) if keep]
        inputs = Inputs(self.inputs.votes[kept], self.inputs.facts[kept])
        return TagExamples(self.signals, self.facts, inputs, labels, self.weights[kept])


def fit(examples: TagExamples, networks: int) -> TagClassifier:
    """The mean of several networks' log odds is itself a network, with all their hidden units side by side."""
    fitted = [_fit_one(examples, seed) for seed in range(networks)]
    hidden = np.hstack([network.coefs_[0] for network in fitted])
    votes, facts, categories = np.split(hidden, [len(examples.signals), -len(CATEGORIES)])
    return TagClassifier(
        examples.signals,
        examples.facts,
        votes,
        facts,
        categories + np.hstack([network.intercepts_[0] for network in fitted]),
        np.vstack([network.coefs_[1] for network in fitted]) / networks,
        np.mean([network.intercepts_[1] for network in fitted], axis=0),
    )


def _fit_one(examples: TagExamples, seed: int) -> MLPClassifier:
    """A row is a tag with one category; its two targets are whether that is accepted and whether it is the best."""
    votes, facts = examples.inputs
    right = np.array([[category in label.accepted for category in CATEGORIES] for label in examples.labels])
    best = np.array([[category == label.accepted[0] for category in CATEGORIES] for label in examples.labels])
    drawn = np.where(right | (votes.sum(axis=2) > 0.3), 1, EASY_SHARE)
    tag, category = np.nonzero(np.random.default_rng(seed).random(drawn.shape) < drawn)
    rows = np.hstack([votes[tag, category], facts[tag], np.eye(len(CATEGORIES), dtype=np.float32)[category]])
    targets = np.column_stack([right[tag, category], best[tag, category]])
    weights = (examples.weights[tag] / drawn[tag, category]).astype(np.float32)

    network = MLPClassifier(
        (HIDDEN_UNITS,), alpha=DECAY, batch_size=min(256, len(rows)), learning_rate_init=0.003, max_iter=EPOCHS
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.set_params(random_state=seed).fit(rows, targets, weights)
        # A last pass with small steps settles the weights, which calibration depends on.
        network.set_params(warm_start=True, learning_rate_init=0.0003, max_iter=2).fit(rows, targets, weights)
    return network
