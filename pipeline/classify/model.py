"""The one model that weighs all the evidence: a small network, shared by all categories."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from pipeline.classify.evidence import CATEGORIES, TagEvidence
from pipeline.classify.lexicon import DATA
from pipeline.core.stored_arrays import StoredArrays

WEIGHTS = DATA / "weights.npz"
PREFERENCE = 0.4  # among acceptable categories, how far being the likeliest best one counts
_THREADS = 2  # gathering the inputs holds the interpreter, so more would wait
_BATCH = 500  # its hidden units then fit in the processor's cache


class Inputs(NamedTuple):
    votes: NDArray[Any]  # tags × categories × signals
    facts: NDArray[Any]  # tags × (each signal's strongest vote, then the facts)


class Chances(NamedTuple):
    """Both are tags × categories. Many tags have two right answers, so a row of `right` may sum to more than 1."""

    right: NDArray[Any]
    best: NDArray[Any]

    @property
    def choice(self) -> NDArray[Any]:
        return np.argmax(self.right + PREFERENCE * self.best, axis=1)


def inputs(evidence: TagEvidence, signals: NDArray[Any], facts: NDArray[Any], rows: NDArray[Any] | slice) -> Inputs:
    """In memory the tags come last, where NumPy is quickest at copying and comparing them."""
    size = len(next(iter(evidence.signals.values())).row_of[rows])
    votes = np.zeros((len(signals), len(CATEGORIES), size), np.float32)
    known = np.zeros((len(signals) + len(facts), size), np.float32)
    for number, name in enumerate(signals.tolist()):
        if name in evidence.signals:
            votes[number] = evidence.signals[name].votes_of(rows).astype(np.float32).T
    known[: len(signals)] = votes.max(axis=1)
    for number, name in enumerate(facts.tolist(), len(signals)):
        if name in evidence.facts:
            known[number] = evidence.facts[name][rows]
    return Inputs(votes.T, known.T)


@dataclass(frozen=True)
class TagClassifier(StoredArrays):
    """It scores a tag and a category from the votes for that category, the facts, and which category it is."""

    signals: NDArray[Any]  # names, in the order of the weights
    facts: NDArray[Any]
    vote_weights: NDArray[Any]  # signals × hidden units
    fact_weights: NDArray[Any]
    category_weights: NDArray[Any]  # with the hidden units' biases
    output_weights: NDArray[Any]  # hidden units × the fields of `Chances`
    output_biases: NDArray[Any]

    def chances(self, evidence: TagEvidence, size: int) -> Chances:
        def scored(rows: slice) -> Chances:
            return self.score(inputs(evidence, self.signals, self.facts, rows))

        with ThreadPoolExecutor(_THREADS) as pool:
            return Chances(*np.concatenate(list(pool.map(scored, _batches(size))), axis=1))

    def score(self, given: Inputs) -> Chances:
        shared = given.facts @ self.fact_weights
        logits = np.empty((len(CATEGORIES), len(shared), len(Chances._fields)), np.float32)
        for column, biases in enumerate(self.category_weights):
            hidden = given.votes[:, column] @ self.vote_weights
            hidden += shared
            hidden += biases
            logits[column] = np.maximum(hidden, 0, out=hidden) @ self.output_weights
        return Chances(*expit(logits + self.output_biases).T)

    def influence(self, evidence: TagEvidence, chosen: NDArray[Any]) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """In batches of tags × signals: the votes for the chosen category, and what each adds to its log odds."""
        for rows in _batches(len(chosen)):
            batch = inputs(evidence, self.signals, self.facts, rows)
            votes = batch.votes[np.arange(len(batch.votes)), chosen[rows]]
            hidden = votes @ self.vote_weights + batch.facts @ self.fact_weights + self.category_weights[chosen[rows]]
            yield votes, votes * (((hidden > 0) * self.output_weights[:, 0]) @ self.vote_weights.T)


def _batches(size: int) -> Iterator[slice]:
    return (slice(start, start + _BATCH) for start in range(0, size or 1, _BATCH))


@cache
def shipped_model() -> TagClassifier:
    return TagClassifier.load(WEIGHTS)
