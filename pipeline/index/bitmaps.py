"""Sets of rows as Roaring bitmaps, and the store of those that queries keep needing."""

import sys
from array import array
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

import numpy as np
from pyroaring import AbstractBitMap, BitMap

from pipeline.index.storage import Array, Lists, Lookup, Reader, Writer

Rows = AbstractBitMap
"""Shared between queries and threads, so never changed in place."""

NOTHING: Rows = BitMap()

_RUNS_SAVE = 6
_SPARSE = 200  # finding a row by its rank costs about as much as listing so many
_SHORT = 256  # lists of no more rows are quicker gathered all at once than taken one by one
_CACHE_BYTES = 80 << 20
_CONTAINER_BYTES = 64  # what memory holds for each block of 65,536 rows, besides the rows


def bitmap_of(rows: Array) -> BitMap:
    """Several times as fast if the rows are sorted."""
    # pyroaring reads an `array` in one call, and anything else item by item.
    return BitMap(array("I", rows.astype(np.int32, copy=False).tobytes()), optimize=False)


def serialize(bitmap: Rows) -> bytes:
    """As runs only where that saves much, since runs are slower to intersect."""
    plain, runs = bitmap.serialize(), BitMap(bitmap, optimize=True).serialize()
    return runs if len(runs) * _RUNS_SAVE < len(plain) else plain


def rows_of(bitmap: Rows) -> Array:
    return np.frombuffer(bitmap.to_array(), np.int32)


def chunks(bitmap: Rows, size: int) -> Iterator[Array]:
    """The rows, so many at a time, so that a request never holds a list of millions."""
    if len(bitmap) <= size:
        yield rows_of(bitmap)
    else:
        for start, stop in pairwise([*every(bitmap, 0, size).tolist(), bitmap.max() + 1]):
            yield rows_of(bitmap & span(start, stop))


def every(bitmap: Rows, start: int, step: int) -> Array:
    """Like `rows_of(bitmap)[start::step]`."""
    if step < _SPARSE:
        return rows_of(bitmap)[start::step]
    return np.array([bitmap[rank] for rank in range(start, len(bitmap), step)], np.int32)


def span(start: int, stop: int) -> BitMap:
    bitmap = BitMap()
    bitmap.add_range(start, stop)
    return bitmap


def union(postings: Lists, lists: Array) -> BitMap:
    if len(lists) == 1:
        return bitmap_of(postings[lists[0]])
    long = postings.starts[lists + 1] - postings.starts[lists] > _SHORT
    parts = [postings.gather(lists[~long])[0], *(postings[index] for index in lists[long].tolist())]
    total = sum(map(len, parts))
    size = max([parts[0].max(initial=-1), *(part[-1] for part in parts[1:])]) + 1
    if 0 < total < size // 16:
        return bitmap_of(np.sort(np.concatenate(parts)))
    present = np.zeros(size, np.bool_)
    for part in parts:
        present[part] = True
    return bitmap_of(present.nonzero()[0])


class Bitmaps:
    """Unions of postings, each under its key: the sum of its terms' hashes, and of those of its rows in the tail.

    The key says what a union holds, not where it stands in a tree. So after a decision all are still right, and only
    the few concepts whose terms changed have to be worked out from the postings.
    """

    def __init__(self, reader: Reader) -> None:
        self.lookup, self._stored = reader.lookup("unions"), reader.lists("unions")
        self._loaded: dict[int, Rows] = {}
        self._bytes = 0
        self.peek: Callable[[int], Rows | None] = self._loaded.get

    @staticmethod
    def write(writer: Writer, serialized: Mapping[int, bytes]) -> None:
        writer.add_lookup("unions", Lookup.of(np.array(list(serialized), np.uint64)))
        writer.add_lists("unions", Lists.of_bytes(list(serialized.values())))

    def read(self, position: int) -> Rows:
        return BitMap.deserialize(self._stored[position].tobytes())

    def load(self, key: int, compute: Callable[[], Rows]) -> Rows:
        """Without keeping it."""
        if (bitmap := self.peek(key)) is not None:
            return bitmap
        position = self.lookup.find(key)
        return compute() if position is None else self.read(position)

    def get(self, key: int, compute: Callable[[], Rows]) -> Rows:
        if (bitmap := self.peek(key)) is not None:
            return bitmap
        bitmap = self.load(key, compute)
        if self._bytes > _CACHE_BYTES:
            # Loading again is little more than a copy, which is cheaper than keeping an order of use on every hit.
            self._loaded.clear()
            self._bytes = 0
        self._bytes += sys.getsizeof(bitmap) + _CONTAINER_BYTES * (bitmap.get_statistics()["n_containers"] + 4)
        self._loaded[key] = bitmap
        return bitmap
