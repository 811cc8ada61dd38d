"""The probabilistic model (Schmitz 5.1): logistic regression over named evidence, which decisions update."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, hstack
from scipy.special import expit

WEIGHTS = Path(__file__).parent / "data" / "weights.json"
TRUST = 0.5  # in the labels behind the shipped weights, against a decision made in this library
QUIRK = 0.5  # how far, in log odds, one concept's relations are expected to stray from the rest

Evidence = Mapping[str, NDArray[Any]]
"""One value for each pair, under each feature's name."""


class Judge(Struct, frozen=True):
    """Answers one question about pairs. The weights are Gaussian, with these means and this precision matrix."""

    weights: dict[str, float]
    precision: list[list[float]]

    @classmethod
    def fit(cls, evidence: Evidence, answers: NDArray[Any], counts: NDArray[Any], penalty: float) -> Self:
        """`counts` says how much each answer counts."""
        table, prior = _table(evidence, list(evidence)), penalty * np.eye(len(evidence))
        weights = most_probable(csr_array(table), answers, 0, prior, counts)
        chances = expit(table @ weights)
        precision = prior + table.T @ (table * (counts * chances * (1 - chances))[:, None])
        return cls(dict(zip(evidence, weights.round(3).tolist(), strict=True)), precision.round(2).tolist())

    def probabilities(
        self, evidence: Evidence, first: NDArray[Any], second: NDArray[Any], lessons: Mapping[int, bool]
    ) -> NDArray[Any]:
        """For the pairs (`first`, `second`), after learning from `lessons`: the known answers, by pair number.

        Lessons move the weights. They also move a weight of each concept's own, so that a parent whose children are
        rejected again and again is doubted without a change of mind about any other. A lesson's own pair is
        judged as if there were none, so that it stands as it did once its decision is undone.
        """
        table, weights = _table(evidence, list(self.weights)), np.array(list(self.weights.values()))
        untaught = expit(table @ weights)
        if not lessons:
            return untaught
        rows, answers = np.array(list(lessons)), np.array(list(lessons.values()))
        ends = np.stack([2 * first, 2 * second + 1], axis=1)
        taught, columns = np.unique(ends[rows], return_inverse=True)
        own = csr_array((np.full(columns.size, QUIRK), columns.ravel(), np.arange(0, columns.size + 1, 2)))
        design = hstack([csr_array(table[rows]), own], format="csr")
        learned = most_probable(design, answers, table[rows] @ weights, TRUST * np.array(self.precision))
        quirks = np.zeros(ends.max() + 1)
        quirks[taught] = QUIRK * learned[len(weights) :]
        chances = expit(table @ (weights + learned[: len(weights)]) + quirks[ends].sum(axis=1))
        chances[rows] = untaught[rows]
        return chances


class RelationModel(Struct, frozen=True):
    same: Judge  # do two terms mean one thing?
    place: Judge  # is a name that of one particular place?
    within: Judge  # does one place lie in another?
    kind: Judge  # is one thing a kind or an instance of another?


@cache
def shipped_model() -> RelationModel:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=RelationModel)


def _table(evidence: Evidence, names: Sequence[str]) -> NDArray[Any]:
    return np.stack([evidence[name] for name in names], axis=1, dtype=np.float32)


def most_probable(
    design: csr_array, answers: NDArray[Any], offsets: ArrayLike, precision: ArrayLike = (), counts: ArrayLike = 1
) -> NDArray[Any]:
    """The weights of a logistic regression whose log odds start at `offsets`.

    Their prior is Gaussian around zero: with this `precision` matrix for the first, and a variance of 1 for the rest.
    """
    from scipy.optimize import minimize

    first = np.asarray(precision)

    def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        odds, pull = offsets + design @ weights, weights.copy()
        pull[: len(first)] = first @ weights[: len(first)]
        value = np.sum(counts * (np.logaddexp(0, odds) - answers * odds)) + weights @ pull / 2
        return value, design.T @ (counts * (expit(odds) - answers)) + pull

    return minimize(loss, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B").x
