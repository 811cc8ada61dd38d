"""Classifying an article by its title alone, for link targets that the dump lacks and for names never seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pipeline.progress import Progress, silent
from pipeline.wikipedia.heads import split_title, whole_title_votes
from pipeline.wikipedia.svm import Labels, Scores, Svms, chances, sharpness
from pipeline.wikipedia.words import hashed, title_words

_COST = 0.5
_HOLD_OUT_EVERY = 10


def fit_titles(titles: Sequence[str], labels: Labels, progress: Progress = silent) -> Svms:
    """SVMs whose decision values are calibrated log-odds."""
    matrix = hashed(map(_features, titles))
    held = np.arange(len(titles)) % _HOLD_OUT_EVERY == 0
    svms = Svms.fit(matrix[~held], labels[~held], _COST, progress)
    factor = sharpness(svms.decide(matrix[held]), labels[held])
    return replace(svms, weights=factor * svms.weights, bias=factor * svms.bias)


def score_titles(svms: Svms, titles: Sequence[str]) -> Scores:
    return chances(svms.decide(hashed(map(_features, titles))))


def _features(title: str) -> Iterator[str]:
    yield from title_words(title)
    name, qualifier = split_title(title)
    votes = whole_title_votes(name)
    for index in np.flatnonzero(votes > 0.15):
        yield f"wordnet {index} {bool(qualifier)}"
        yield f"wordnet {index} {bool(qualifier)} {round(2 * votes[index])}"
