"""Fitting each concept's odds to one library: first with no labels, then by the photos that people have judged."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from pipeline.core.sightings import Logs, chunks, from_logs, to_logs
from pipeline.knowledge.siglip import unit
from pipeline.sight.evidence import Evidence, log_kinds
from pipeline.sight.things import things

_COMMON, _BACKGROUND, _KINDS, _BIAS = 1.05, 1.72, -0.46, 3.27
_OWN, _PROBE, _RIDGE = 0.95, 3.0, 3.0
_MOST_TAUGHT = 20_000  # pictures
_FEW_PICTURES = 50  # so many say half as much as a whole library
_LIKENESS, _LESSON, _NOISE = 0.12, 4, 0.3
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

    def offsets(self) -> NDArray[np.float32]:
        """What to add to each thing's log odds."""
        common, whole, tile = self._sums / max(self._pictures, 1)
        background = np.log((tile + 0.001) / (whole + 0.001))
        offsets = _COMMON * np.log(common + 0.005) + _BACKGROUND * background + _KINDS * log_kinds() + _BIAS
        return (offsets * self._pictures / (self._pictures + _FEW_PICTURES)).astype(np.float32)


def calibrate(odds: Logs, looks: NDArray[np.int8], teaching: NDArray[np.bool_], offsets: NDArray[np.float32]) -> None:
    """Adds the offsets, and what the rest of the library says of pictures that look like each one.

    That is a ridge regression from the looks to the uncalibrated chances. A picture is left out of its own prediction,
    so that it cannot vouch for itself.
    """
    taught = np.flatnonzero(teaching)
    taught = taught[:: len(taught) // _MOST_TAUGHT + 1]
    count = max(len(taught), 1)
    centre, usual = unit(looks[taught]).sum(axis=0) / count, expit(from_logs(odds[taught])).sum(axis=0) / count
    inputs = unit(unit(looks[taught]) - centre)
    inverse = np.linalg.inv(inputs.T @ inputs + _RIDGE * np.eye(looks.shape[1], dtype=np.float32))
    weights = inverse @ (inputs.T @ (expit(from_logs(odds[taught])) - usual))
    for rows in chunks(len(odds)):
        own, inputs = from_logs(odds[rows]), unit(unit(looks[rows]) - centre)
        leverage = (inputs @ inverse * inputs).sum(axis=1) * np.isin(np.arange(rows.start, rows.stop), taught)
        others = inputs @ weights - leverage[:, None] * (expit(own) - usual)
        odds[rows] = to_logs(_OWN * own + _PROBE * others + offsets)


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
