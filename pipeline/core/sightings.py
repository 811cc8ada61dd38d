"""What the pictures show, in the form that a snapshot keeps: filing and search read it without the model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

type Logs = NDArray[np.int8]
"""Logarithms of odds or of shares, in steps of `_STEP`."""

_STEP = 1 / 8
SEEN_ODDS = -0.75  # log odds from which a photo is filed by sight: just over `filings.SHOWN`


def to_logs(values: NDArray[Any]) -> Logs:
    return np.rint(values / _STEP).clip(-127, 127).astype(np.int8)


def from_logs(logs: Logs) -> NDArray[np.float32]:
    return logs * np.float32(_STEP)


def chunks(rows: int, size: int = 5000) -> list[slice]:
    """Arrays of bytes are turned into floats a part at a time, which bounds the memory. There is at least one part."""
    return [slice(start, min(start + size, rows)) for start in range(0, max(rows, 1), size)]


class Check(Struct, frozen=True, array_like=True, gc=False):
    """How the picture bears on a tag's term."""

    column: int  # its concept's, or else that of the nearest one above it that can be seen
    own: bool  # it is its concept's
    binding: bool  # a picture that clearly lacks it leaves the branch


class Legend(Struct, frozen=True):
    """What the columns of the odds stand for."""

    terms: list[str]
    parents: list[int]  # -1 for none; each comes before its children
    checks: dict[str, Check]  # by term
    senses: dict[str, list[str]]  # by tag: its terms that have checks, if it has more than one sense
    named: dict[str, list[int]]  # by tag: the columns that go by it, whatever sense the tag was read in


@dataclass(frozen=True)
class Sightings:
    """One row for each photo whose picture has been looked at."""

    ids: NDArray[np.int64]  # database keys, ascending
    odds: Logs  # × columns: that the picture shows the concept
    looks: NDArray[np.int8]  # × the model's width
    lengths: NDArray[np.float32]  # of the looks
    packed_legend: NDArray[np.uint8]

    @cached_property
    def legend(self) -> Legend:
        return msgspec.msgpack.decode(self.packed_legend.data, type=Legend)

    @classmethod
    def of(cls, ids: NDArray[Any], odds: Logs, looks: NDArray[Any], legend: Legend) -> Self:
        lengths = np.sqrt(np.einsum("ij,ij->i", looks, looks, dtype=np.int32), dtype=np.float32)
        return cls(ids, odds, looks, lengths, np.frombuffer(msgspec.msgpack.encode(legend), np.uint8))

    def write(self, add: Callable[[str, NDArray[Any]], None]) -> None:
        for name in self.__dataclass_fields__:
            add(f"sightings.{name}", getattr(self, name).ravel())

    @classmethod
    def read(cls, array: Callable[[str], NDArray[Any]]) -> Self:
        ids, odds, looks, *others = (array(f"sightings.{name}") for name in cls.__dataclass_fields__)
        return cls(ids, odds.reshape(len(ids), -1), looks.reshape(len(ids), -1), *others)

    def cosines(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """Of each look with a vector of length 1. The parts are small enough to stay in the processor's cache."""
        products = [self.looks[rows].astype(np.float32) @ vector for rows in chunks(len(self.ids), 256)]
        return np.concatenate(products) / self.lengths

    def rows_of(self, ids: NDArray[np.int64]) -> NDArray[np.intp]:
        """-1 for photos that have not been looked at."""
        rows = self.ids.searchsorted(ids)
        return np.where(self.ids.take(rows, mode="clip") == ids, rows, -1)
