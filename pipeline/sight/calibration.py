"""Fitting each concept's odds to one library: first with no labels, then by the photos that people have judged."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from pipeline.core.sightings import Logs, chunks, from_logs, to_logs
from pipeline.knowledge.siglip import unit
from pipeline.sight.evidence import Evidence, log_kinds
from pipeline.sight.things import things
from pipeline.sight.weights import Inputs, log_odds

# The ridge grows with the library, so that look-alikes have the same say in a large one as in a small one.
_RIDGE, _RIDGE_FROM = 0.006, 500  # for each picture, and the fewest that it is reckoned for
_ENOUGH = 0.2  # a greater chance among look-alikes adds little: they may be a burst of one misread scene
_MANY_KINDS = 2.5  # the logarithm of a number of questions, past which stray votes add up
_MOST_TAUGHT = 20_000  # pictures
_FEW_PICTURES = 50  # so many say half as much as a whole library
_CAUTION = 0.5  # in a library too small to show that most things are rare
_LIKENESS, _LESSON, _NOISE = 0.12, 3, 0.3
_OUT_OF_REACH = -6  # log odds that no example would raise to a filing


class LibraryAverages:
    """A faint sign of something is more often right where the thing is common, or is mostly seen in the background."""

    def __init__(self) -> None:
        self._pictures = 0
        self._sums = np.zeros((3, len(things().all)))

    def add(self, evidence: Evidence, chosen: NDArray[np.bool_]) -> None:
        odds, whole, tile = (from_logs(logs[chosen]) for logs in evidence[:3])
        self._pictures += len(odds)
        self._sums += np.sum([expit(odds), np.exp(whole), np.exp(tile)], axis=1, dtype=np.float64)

    @property
    def trust(self) -> float:
        return self._pictures / (self._pictures + _FEW_PICTURES)

    def inputs(self) -> Inputs:
        """By thing. In a small library all tend to 0."""
        common, whole, tile = self._sums / max(self._pictures, 1)
        background = np.log((tile + 0.001) / (whole + 0.001))
        inputs: dict[str, Any] = {
            "common": np.log(common + 0.005),
            "background": background,
            "kinds": log_kinds(),
            "bias": 1,
        }
        inputs["many_kinds"] = np.maximum(log_kinds() - _MANY_KINDS, 0)
        return {name: np.float32(self.trust * values) for name, values in inputs.items()}


def calibrate(odds: Logs, looks: NDArray[np.int8], teaching: NDArray[np.bool_], averages: LibraryAverages) -> None:
    for rows, inputs in calibration_inputs(odds, looks, teaching, averages):
        odds[rows] = to_logs(log_odds("calibration", inputs) - _CAUTION * (1 - averages.trust))


def calibration_inputs(
    odds: Logs, looks: NDArray[np.int8], teaching: NDArray[np.bool_], averages: LibraryAverages
) -> Iterator[tuple[slice, Inputs]]:
    """For some rows at a time: their own odds, the averages, and what the library says of pictures that look alike.

    That is a ridge regression from the looks to the uncalibrated chances. A picture is left out of its own prediction,
    so that it cannot vouch for itself.
    """
    taught = np.flatnonzero(teaching)
    taught = taught[:: len(taught) // _MOST_TAUGHT + 1]
    count = max(len(taught), 1)
    centre, usual = unit(looks[taught]).sum(axis=0) / count, expit(from_logs(odds[taught])).sum(axis=0) / count
    centred = unit(unit(looks[taught]) - centre)
    ridge = _RIDGE * max(count, _RIDGE_FROM) * np.eye(looks.shape[1], dtype=np.float32)
    inverse = np.linalg.inv(centred.T @ centred + ridge)
    slopes = inverse @ (centred.T @ (expit(from_logs(odds[taught])) - usual))
    for rows in chunks(len(odds)):
        own, centred = from_logs(odds[rows]), unit(unit(looks[rows]) - centre)
        leverage = (centred @ inverse * centred).sum(axis=1) * np.isin(np.arange(rows.start, rows.stop), taught)
        others = centred @ slopes - leverage[:, None] * (expit(own) - usual)
        yield rows, {"own": own, "others": np.tanh(others / _ENOUGH), **averages.inputs()}


def sharpen(odds: Logs, looks: NDArray[np.int8], columns: list[int], examples: Mapping[int, bool]) -> None:
    """Move the odds of pictures that look like an example towards its verdict, by kernel regression on the errors.

    `columns` are a concept's and then its kinds', which fall with it but do not rise. A rejected example keeps its
    own odds: the decision is what takes it out, so undoing that brings it back.
    """
    rows, verdicts = np.array(list(examples)), np.array(list(examples.values()))
    column = from_logs(odds[:, columns[0]])
    near = np.setdiff1d(np.flatnonzero(column > _OUT_OF_REACH), rows[~verdicts])
    shown = unit(looks[rows])

    def likeness(others: NDArray[np.intp]) -> NDArray[np.float32]:
        return np.exp((unit(looks[others]) @ shown.T - 1) / _LIKENESS)

    weights = np.linalg.solve(likeness(rows) + _NOISE * np.eye(len(rows)), verdicts - expit(column[rows]))
    for some in (near[part] for part in chunks(len(near))):
        change = _LESSON * likeness(some) @ weights
        changes = np.column_stack([change, *[change.clip(max=0)] * (len(columns) - 1)])
        odds[some[:, None], columns] = to_logs(from_logs(odds[some[:, None], columns]) + changes)
