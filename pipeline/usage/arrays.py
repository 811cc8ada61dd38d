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


def commonest(groups: NDArray[Any], values: NDArray[Any], size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each of `size` groups its commonest value, -1 if it has none, and that value's share of the group."""
    keys, counts = np.unique(groups.astype(np.int64) << 32 | values, return_counts=True)
    order = np.argsort(counts, kind="stable")
    winners, votes = np.full(size, -1), np.zeros(size)
    winners[keys[order] >> 32], votes[keys[order] >> 32] = keys[order] & 0xFFFFFFFF, counts[order]
    return winners, votes / np.bincount(groups, minlength=size).clip(1)


def spaced(starts: NDArray[Any], lengths: NDArray[Any], taken: NDArray[Any]) -> NDArray[Any]:
    """`taken` evenly spaced numbers from each range."""
    steps = ranges(np.zeros_like(taken), taken)
    return np.repeat(starts, taken) + steps * np.repeat(lengths, taken) // np.repeat(taken, taken)
