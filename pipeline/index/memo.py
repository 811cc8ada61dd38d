"""A bounded cache for an object's own use."""

from collections.abc import Callable
from typing import Generic, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class Memo(Generic[_K, _V]):
    """Unlike `lru_cache` on a bound method it makes no cycle, so a replaced tree's arrays are freed at once."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[_K, _V] = {}

    def get(self, key: _K, make: Callable[[_K], _V]) -> _V:
        try:
            return self._values[key]
        except KeyError:
            if len(self._values) >= self._size:
                self._values.clear()
            value = self._values[key] = make(key)
            return value
