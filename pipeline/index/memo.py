"""A bounded cache for an object's own use."""

from collections.abc import Callable


class Memo[K, V]:
    """Unlike `lru_cache` on a bound method it makes no cycle, so a replaced tree's arrays are freed at once."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[K, V] = {}

    def get(self, key: K, make: Callable[[K], V]) -> V:
        try:
            return self._values[key]
        except KeyError:
            if len(self._values) >= self._size:
                self._values.clear()
            value = self._values[key] = make(key)
            return value

    def get_all(self, keys: list[K], make: Callable[[K], V]) -> list[V]:
        try:
            return list(map(self._values.__getitem__, keys))
        except KeyError:
            return [self.get(key, make) for key in keys]
