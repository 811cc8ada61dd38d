"""Array idioms that the stages share."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray


def rows_by_value(values: NDArray[Any], chosen: NDArray[np.bool_]) -> Iterator[tuple[int, NDArray[np.int32]]]:
    """Each value among the chosen rows, with the sorted rows that have it."""
    rows = np.flatnonzero(chosen).astype(np.int32)
    rows = rows[np.argsort(values[rows], kind="stable")]
    starts = np.flatnonzero(run_starts(values[rows]))
    yield from zip(values[rows[starts]].tolist(), np.split(rows, starts[1:]), strict=False)


def run_starts(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Where each run of equal values begins."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """`range(start, start + length)` for each pair, end to end."""
    return np.repeat(starts - offsets(lengths)[:-1], lengths) + np.arange(lengths.sum())


def offsets(lengths: NDArray[Any]) -> NDArray[np.int64]:
    """Where runs of these lengths start, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spaced(starts: NDArray[Any], lengths: NDArray[Any], taken: NDArray[Any]) -> NDArray[Any]:
    """`taken` evenly spaced numbers from each range."""
    steps = ranges(np.zeros_like(taken), taken)
    return np.repeat(starts, taken) + steps * np.repeat(lengths, taken) // np.repeat(taken, taken)
