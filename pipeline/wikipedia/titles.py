"""Classifying an article by its title alone, for link targets that the dump lacks and for names never seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pipeline.core.categories import Category
from pipeline.core.progress import Progress, silent
from pipeline.knowledge.wordnet import wordnet
from pipeline.wikipedia.heads import class_of, whole_title_votes
from pipeline.wikipedia.svm import Labels, Scores, Svms, as_labels, chances, sharpness
from pipeline.wikipedia.words import hashed, title_words

_COST = 0.5
_HOLD_OUT_EVERY = 10
_TRUST_IN_WORDNET = 0.75


def fit_titles(titles: Sequence[str], labels: Labels, progress: Progress = silent) -> Svms:
    """SVMs whose decision values are log-odds, calibrated on held-out titles."""
    phrases = dict(_wordnet_phrases())
    matrix = hashed(map(title_words, [*titles, *phrases]))
    held = np.zeros(matrix.shape[0], bool)
    held[: len(titles) : _HOLD_OUT_EVERY] = True
    labels = np.concatenate([labels, as_labels(list(phrases.values()))])
    svms = Svms.fit(matrix[~held], labels[~held], _COST, progress)
    factor = sharpness(svms.decide(matrix[held]), labels[held])
    return replace(svms, weights=factor * svms.weights, bias=factor * svms.bias)


def score_titles(svms: Svms, titles: Sequence[str]) -> Scores:
    scores = chances(svms.decide(hashed(map(title_words, titles))))
    for row, title in enumerate(titles):
        if (votes := whole_title_votes(title)) is not None:
            scores[row] += _TRUST_IN_WORDNET * (votes - scores[row])
    return scores


def _wordnet_phrases() -> Iterator[tuple[str, Category]]:
    """A sample of articles has few dishes, birds or waterfalls; WordNet's compounds supply them."""
    for name in wordnet().names():
        for sense in wordnet().senses(name)[:1]:
            if " " in sense.lemma and not sense.lemma.startswith(("genus ", "family ", "order ")):
                category = class_of(sense.synset)
                yield sense.lemma[0].upper() + sense.lemma[1:], category
                if category in (Category.ANIMAL, Category.PLANT) and sense.lemma.islower():
                    yield sense.lemma.title(), category  # as field guides write them
