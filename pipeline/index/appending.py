"""Lengthening a snapshot's arrays and tables without copying them, and without changing what earlier readers see."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from pipeline.index.names import Names
from pipeline.index.storage import Array, Lists, Lookup, Reader


class Appender:
    """Writes into the room behind each array, which is this process's own. With no room left, it makes a copy."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._buffers: dict[str, tuple[Array, int]] = {}  # by the array's name, with how much is in use

    def array(self, name: str, array: Array, more: Array) -> Array:
        if not len(more):
            return array
        buffer, used = self._buffers.get(name) or self._reader.with_room(name)
        size = len(array) + len(more)
        if used != len(array) or size > len(buffer):
            buffer = np.empty(size + size // 4, array.dtype)
            buffer[: len(array)] = array
        buffer[len(array) : size] = more
        self._buffers[name] = buffer, size
        return buffer[:size]

    def lists(self, name: str, lists: Lists, more: Lists) -> Lists:
        starts = self.array(f"{name}.starts", lists.starts, more.starts[1:] + len(lists.items))
        return Lists(starts, self.array(f"{name}.items", lists.items, more.items))


class _LongerLookup(Lookup):
    def __init__(self, stored: Lookup, added: Lookup) -> None:
        super().__init__(stored.keys, stored.positions)
        self.added = added

    def find_all(self, keys: Array) -> Array:
        return np.maximum(super().find_all(keys), self.added.find_all(keys))

    def find(self, key: int) -> int | None:
        found = self.added.find(key)
        return super().find(key) if found is None else found


def longer_lookup(lookup: Lookup, keys: Array, first: int) -> Lookup:
    """The keys get the positions from `first` on, in place of any that they had."""
    positions = np.arange(first, first + len(keys), dtype=np.int32)
    if isinstance(lookup, _LongerLookup):
        keys, positions = np.append(keys, lookup.added.keys), np.append(positions, lookup.added.positions)
    keys, kept = np.unique(keys, return_index=True)
    return _LongerLookup(lookup, Lookup(keys, positions[kept]))


@dataclass(frozen=True)
class _LongerNames(Names):
    added: Names

    def exact(self, text: str) -> Array:
        return np.append(super().exact(text), self.added.exact(text))

    def starting(self, text: str) -> Array:
        return np.append(super().starting(text), self.added.starting(text))

    def near(self, text: str, typos: int) -> Array:
        return np.append(super().near(text, typos), self.added.near(text, typos))


def longer_names(names: Names, more: Names) -> Names:
    columns = [field.name for field in fields(Names)]
    if isinstance(names, _LongerNames):
        places = names.added.keys.searchsorted(more.keys)
        more = Names(*(np.insert(getattr(names.added, name), places, getattr(more, name)) for name in columns))
    return _LongerNames(**{name: getattr(names, name) for name in columns}, added=more)


def longer_order(order: Array, size: int, key: Callable[[int], Any]) -> Array:
    """`order` gives each number's place by `key`. The further numbers up to `size`, sorted so already, take theirs."""
    listed = np.empty_like(order)
    listed[order] = np.arange(len(order))
    places = np.array([bisect(listed.data, key(new), key=key) for new in range(len(order), size)], order.dtype)
    return np.append(order + places.searchsorted(order, "right"), places + np.arange(len(places)))
