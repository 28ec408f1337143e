"""The limits on connections, shared by every port."""

import asyncio
from collections import Counter

from mazehall.server.runtime import logs, metrics
from mazehall.server.runtime.addresses import address_group
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.rates import Bucket, Buckets
from mazehall.server.runtime.settings import Settings
from mazehall.server.transport.meter import InputScheduler

MAX_WAIT = 5.0  # seconds that a connection may be made to wait, before it is refused instead
MAX_REFUSED = 128  # refused clients who are given time to read why
SPARE = 2 * MAX_REFUSED  # sockets for them, and for clients whose address is not yet known
STOPPING = "Mazehall is restarting. Try again shortly."


class Admission:
    """Counts connections, in all and by address, and delays or refuses those past a limit."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.open = True
        self.inside = 0  # admitted connections
        self.sockets: set[asyncio.Transport] = set()
        self.departures = 0  # admitted connections that have ended, until upkeep resets it
        self.scheduler = InputScheduler(settings.share_scale)
        self._refused: dict[asyncio.Transport, None] = {}
        self._by_address: Counter[str] = Counter()
        rate, allowance = settings.connection_rate, settings.max_per_address
        self._arrivals = Bucket(rate, max(5 * rate, allowance))
        self._arrivals_from = Buckets(max(rate / 5, 1), allowance)

    @property
    def overloaded(self) -> bool:
        """Whether there are so many sockets that a new one is closed with no message."""
        return len(self.sockets) > self.settings.max_connections + SPARE

    @property
    def closed_reason(self) -> str | None:
        """Why an admitted connection may not begin a visit, or None if it may."""
        return None if self.open else STOPPING

    def admit(self, address: str) -> float:
        """Count a connection in, and say how long it must wait to be served."""
        group = address_group(address)
        if not self.open:
            raise self._refusal(address, "stopping", STOPPING)
        if self.inside >= self.settings.max_connections:
            raise self._refusal(address, "full", "Mazehall is full just now. Try again later.")
        if self._by_address[group] >= self.settings.max_per_address:
            message = "There are too many connections from your address. Close one and try again."
            raise self._refusal(address, "address", message)
        own = self._arrivals_from[group].wait(MAX_WAIT)
        if own is None or (shared := self._arrivals.wait(MAX_WAIT)) is None:
            message = "Too many connections are arriving at once. Try again shortly."
            raise self._refusal(address, "rate", message)
        self.inside += 1
        self._by_address[group] += 1
        return max(own, shared)

    def leave(self, address: str) -> None:
        group = address_group(address)
        self.inside -= 1
        self.departures += 1
        self._by_address[group] -= 1
        if not self._by_address[group]:
            del self._by_address[group]

    def track_refused(self, transport: asyncio.Transport) -> None:
        """Note a refused client that is still connected. Past the limit, cut the oldest."""
        self._refused[transport] = None
        if len(self._refused) > MAX_REFUSED:
            self.forget(oldest := next(iter(self._refused)))
            oldest.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        self.sockets.discard(transport)
        self._refused.pop(transport, None)

    async def empty(self, patience: float) -> None:
        """Give clients a moment to read our last message and hang up, then cut off the rest."""
        for _ in range(round(patience / 0.02)):
            if self.sockets:
                await asyncio.sleep(0.02)
        for transport in list(self.sockets):
            transport.abort()
        await asyncio.sleep(0)

    def _refusal(self, address: str, reason: str, message: str) -> Refusal:
        metrics.REFUSED.labels(reason).inc()
        logs.event("refused", address=address, reason=reason)
        return Refusal(message)
