"""Who gets in: the bounds on connections, shared by every port."""

import asyncio
from collections import Counter

from mazehall.server import logs, metrics
from mazehall.server.errors import Refusal
from mazehall.server.hall.sanctions import household
from mazehall.server.rates import Bucket, Buckets
from mazehall.server.settings import Settings

PATIENCE = 5.0  # seconds that a connection may be made to wait, before it is refused instead
SPARE = 256  # sockets for clients who are being turned away, or whose address is not yet known


class Gate:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.open = True
        self.inside = 0
        self.sockets: set[asyncio.Transport] = set()
        # All the clients who use more than their share of the processor get this much of it.
        self.slow_lane = Bucket(rate=0.2, burst=0.05)
        self._households: Counter[str] = Counter()
        rate, allowance = settings.connection_rate, settings.max_per_address
        self._arrivals = Bucket(rate, max(5 * rate, allowance))
        self._arrivals_from = Buckets(max(rate / 5, 1), allowance)
        self._log_allowance = Bucket(rate=1, burst=20)

    @property
    def overrun(self) -> bool:
        """Whether there are so many sockets that we can't even afford to be polite."""
        return len(self.sockets) > self.settings.max_connections + SPARE

    def admit(self, address: str) -> float:
        """Count a connection in, and say how long it must wait to be served."""
        home = household(address)
        if not self.open:
            raise self._refusal(address, "stopping", "Mazehall is restarting. Try again shortly.")
        if self.inside >= self.settings.max_connections:
            raise self._refusal(address, "full", "Mazehall is full just now. Try again later.")
        if self._households[home] >= self.settings.max_per_address:
            message = "There are too many connections from your address. Close one and try again."
            raise self._refusal(address, "address", message)
        own = self._arrivals_from[home].wait(PATIENCE)
        if own is None or (shared := self._arrivals.wait(PATIENCE)) is None:
            message = "Too many connections are arriving at once. Try again shortly."
            raise self._refusal(address, "rate", message)
        self.inside += 1
        self._households[home] += 1
        return max(own, shared)

    def leave(self, address: str) -> None:
        home = household(address)
        self.inside -= 1
        self._households[home] -= 1
        if not self._households[home]:
            del self._households[home]

    async def empty(self, patience: float) -> None:
        """Give clients a moment to read their farewells and hang up, then cut off the rest."""
        for _ in range(round(patience / 0.02)):
            if self.sockets:
                await asyncio.sleep(0.02)
        for transport in list(self.sockets):
            transport.abort()
        await asyncio.sleep(0)

    def _refusal(self, address: str, reason: str, message: str) -> Refusal:
        metrics.REFUSED.labels(reason).inc()
        if self._log_allowance.allows():
            logs.event("refused", address=address, reason=reason)
        return Refusal(message)
