"""A client's input, given to its protocol no faster than is fair.

A key goes straight through. Anything longer is cut into slices, and all clients' slices share
about a millisecond of each turn of the event loop. A client that has used up its budget of
processor time waits, and its socket is not read. Nothing is ever dropped.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

from mazehall.server import logs, metrics
from mazehall.server.rates import Bucket

SLICE = 256  # bytes given to the protocol at a time
TURN = 0.001  # seconds
SHARE, BURST = 0.03, 0.1  # one client's processor time: seconds a second, and seconds at once
SLOW_SHARE = 0.15  # the same for all the clients together who have used up their own
BYTE = 0.4e-6  # the least that a byte costs, since a protocol may store it up to work on later
MOST_BACKLOG = 4 << 10  # bytes, past which the socket is not read
CLOGGED = 256 << 10  # bytes unsent, past which input waits too


class Commons:
    """What all connections share: turns at the processor, and the slow lane."""

    def __init__(self) -> None:
        self.slow_lane = Bucket(SLOW_SHARE, burst=0.05)
        self._queue: dict[Callable[[], float], None] = {}
        self._due = False

    def queue(self, work: Callable[[], float]) -> None:
        """Do this soon, once. It gives the seconds that it took."""
        self._queue[work] = None
        self._schedule()

    def _schedule(self) -> None:
        if self._queue and not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._turn)

    def _turn(self) -> None:
        left = TURN
        while self._queue and left > 0:
            del self._queue[work := next(iter(self._queue))]
            left -= work()
        self._due = False
        self._schedule()


class Meter(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, commons: Commons) -> None:
        self.metered = True
        self.congested = False
        self._commons = commons
        self._loop = asyncio.get_running_loop()
        self._protocol = asyncio.Protocol()
        self._backlog = bytearray()
        self._budget = Bucket(SHARE, BURST)
        self._holds: set[str] = set()  # the reasons for which the protocol gets no input
        self._heard = -float("inf")  # when it last got some
        self._paused = False

    def data_received(self, data: bytes) -> None:
        if self._holds or self._backlog or len(data) > SLICE:
            self._keep(data)
        else:
            self._deliver(data)

    def hold(self, reason: str, held: bool) -> None:
        """Stop giving input to the protocol, or lift one reason for that."""
        if held:
            self._holds.add(reason)
        else:
            self._holds.discard(reason)
            self._carry_on()

    def charge(self, seconds: float) -> None:
        """Count work against the client's budget."""
        if (wait := self._budget.spend(seconds)) and self.metered:
            wait = max(min(wait, 1), self._commons.slow_lane.spend(seconds))
            if "budget" not in self._holds:
                metrics.SLOWED.inc()
                self._holds.add("budget")
                self._loop.call_later(wait, self.hold, "budget", False)

    def _keep(self, data: bytes) -> None:
        self._backlog += data
        self._carry_on()

    def _carry_on(self) -> None:
        if self.transport.is_closing():
            return
        if self._backlog and not self._holds:
            self._commons.queue(self._take_slice)
        if self._paused != (full := len(self._backlog) > MOST_BACKLOG):
            self._paused = full
            (self.transport.pause_reading if full else self.transport.resume_reading)()

    def _take_slice(self) -> float:
        if self._holds or not self._backlog:
            return 0
        data = bytes(self._backlog[: SLICE if self.metered else None])
        del self._backlog[: len(data)]
        try:
            cost = self._deliver(data)
        except Exception as error:
            logs.fault("input", error)
            self.transport.abort()
            return TURN
        self._carry_on()
        return cost

    def _deliver(self, data: bytes) -> float:
        self._heard = start = monotonic()
        self._protocol.data_received(data)
        self.charge(cost := monotonic() - start + len(data) * BYTE)
        if self.congested and self.transport.get_write_buffer_size() > CLOGGED:
            self._holds.add("clogged")
        return cost
