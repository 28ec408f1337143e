"""Limits on how often (token buckets), and on how much at once."""

from collections import Counter, OrderedDict
from time import monotonic


class Bucket:
    """Allows `burst` at once, and `rate` a second after that."""

    __slots__ = ("_burst", "_filled", "_rate", "_tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = self._tokens = burst
        self._filled = monotonic()

    def spend(self, amount: float = 1) -> float:
        """Take tokens even on credit, and give the seconds until the debt is paid."""
        now = monotonic()
        tokens = self._tokens + (now - self._filled) * self._rate
        self._tokens = tokens = (tokens if tokens < self._burst else self._burst) - amount
        self._filled = now
        return 0.0 if tokens >= 0 else -tokens / self._rate

    def wait(self, patience: float) -> float | None:
        """Take one token and say how long to wait for it, unless that is beyond our patience."""
        if (seconds := self.spend()) <= patience:
            return seconds
        self._tokens += 1
        return None

    def allows(self) -> bool:
        return self.wait(0) is not None


class Buckets:
    """A bucket for each of many keys. Those unused for longest are forgotten."""

    MAX_SIZE = 20_000

    def __init__(self, rate: float, burst: float) -> None:
        self._shape = rate, burst
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def __getitem__(self, key: str) -> Bucket:
        bucket = self._buckets[key] = self._buckets.get(key) or Bucket(*self._shape)
        self._buckets.move_to_end(key)
        if len(self._buckets) > self.MAX_SIZE:
            self._buckets.popitem(last=False)
        return bucket


class ByteLimit:
    """Counts the bytes held for each address. Each limit may be passed by the last one added."""

    def __init__(self, per_address: int, in_all: int) -> None:
        self._per_address, self._in_all = per_address, in_all
        self._held: Counter[str] = Counter()
        self._total = 0

    def has_room(self, address: str, *, reserved: bool = False) -> bool:
        """Room that is `reserved` doesn't depend on other addresses."""
        return self._held[address] < self._per_address and (reserved or self._total < self._in_all)

    def add(self, address: str, size: int) -> None:
        """A negative size gives bytes back."""
        self._total += size
        self._held[address] += size
        if not self._held[address]:
            del self._held[address]
