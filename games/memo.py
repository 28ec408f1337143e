"""A cache that is bounded by size, and as quick to read as a plain dict."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

OVERHEAD = 300  # bytes for each entry, roughly


class Memo(dict[K, V]):
    """Makes what it lacks. When it is full it starts afresh, so reading keeps no order."""

    def __init__(self, make: Callable[[K], V], size: Callable[[K, V], int], max_bytes: int) -> None:
        self._make = make
        self._size = size
        self._max_bytes = max_bytes
        self._bytes = 0

    def __missing__(self, key: K) -> V:
        value = self._make(key)
        if self._bytes > self._max_bytes:
            self.clear()
            self._bytes = 0
        self._bytes += self._size(key, value) + OVERHEAD
        self[key] = value
        return value
