"""A client's input, given to its protocol no faster than is fair.

Short input, such as a keystroke, is fed to the protocol at once or, in a rush, on the event loop's
next turn. Longer input is cut into slices, and all clients' slices share about a millisecond of
each turn. A client that has used up its budget of processor time waits, and its socket is not read.
Nothing is dropped.
"""

import asyncio
from time import monotonic

from mazehall.server.runtime import logs, metrics
from mazehall.server.runtime.addresses import address_group
from mazehall.server.runtime.rates import Bucket, Buckets

SLICE = 256  # bytes given to the protocol at a time
TURN = 0.001  # seconds
RUSH = 0.0002  # seconds; input that follows other input so soon may have more behind it
BATCH = 16  # clients whose short input is all fed before any answer is written
SHARE, BURST = 0.03, 0.1  # one client's processor time: seconds a second, and seconds at once
ADDRESS_SHARE, ADDRESS_BURST = 0.3, 1.0  # the same for all the clients at one address
OVER_BUDGET_SHARE = 0.15  # the same for all the clients who have used up their own
BYTE = 0.4e-6  # the least that a byte costs, since a protocol may store it up to work on later
MAX_BACKLOG = 4 << 10  # bytes, past which the socket is not read
CLOGGED = 256 << 10  # bytes unsent, past which input waits too


class InputScheduler:
    """Decides whose input is fed next, and holds the budgets that connections share."""

    def __init__(self, share_scale: float) -> None:
        self.addresses = Buckets(ADDRESS_SHARE * share_scale, ADDRESS_BURST * share_scale)
        self.over_budget = Bucket(OVER_BUDGET_SHARE, burst=0.05)
        self._loop = asyncio.get_running_loop()
        self._short: list[Meter] = []
        self._sliced: dict[Meter, None] = {}
        self._due = False
        self._last_fed = -float("inf")

    def take_short(self, meter: "Meter") -> None:
        if self._due:
            self._short.append(meter)
        elif monotonic() - self._last_fed < RUSH:
            self._short.append(meter)
            self._schedule()
        else:
            meter.feed()
            self._last_fed = monotonic()

    def queue_slices(self, meter: "Meter") -> None:
        self._sliced[meter] = None
        if not self._due:
            self._schedule()

    def _schedule(self) -> None:
        self._due = True
        self._loop.call_soon(self._turn)

    def _turn(self) -> None:
        try:
            self._feed_short_inputs()
            self._feed_slices()
        finally:
            self._due, self._last_fed = False, monotonic()
            if self._sliced or self._short:
                self._schedule()

    def _feed_short_inputs(self) -> None:
        # Reading, playing and writing each run far quicker several times in a row than by turns,
        # since each finds its code still in the processor's cache.
        while meters := self._short[:BATCH]:
            del self._short[:BATCH]
            for meter in meters:
                meter.awaiting_flush = True
                meter.feed()
            for meter in meters:
                meter.flush()

    def _feed_slices(self) -> None:
        left = TURN
        while self._sliced and left > 0:
            del self._sliced[meter := next(iter(self._sliced))]
            left -= meter.feed()
            meter.update_reading()


class Meter(asyncio.Protocol):
    """Buffers one connection's input, and charges it for the time that its protocol takes."""

    # With these in its dict too, a link would be too large to share keys, and take 1 KB more.
    __slots__ = (
        "__dict__",
        "_answer",
        "_backlog",
        "_budget",
        "_holds",
        "_last_fed",
        "_paused",
        "_uncharged",
    )

    transport: asyncio.Transport
    address = ""

    def __init__(self, scheduler: InputScheduler) -> None:
        self.metered = True
        self.congested = False
        self.sent = 0  # bytes
        self.awaiting_flush = False  # whether one write may be kept for a flush that is due
        self._scheduler = scheduler
        self._loop = asyncio.get_running_loop()
        self._protocol = asyncio.Protocol()
        self._backlog = b""
        self._answer = b""  # the write that is kept
        self._budget = Bucket(SHARE, BURST)
        self._uncharged = 0.0  # small costs are charged together
        self._holds: set[str] = set()  # the reasons for which the protocol gets no input
        self._last_fed = -float("inf")  # when the protocol last got input
        self._paused = False

    def data_received(self, data: bytes) -> None:
        if self._holds or self._backlog or len(data) > SLICE:
            self._buffer(data)
        else:
            self._backlog = data
            self._scheduler.take_short(self)

    def write(self, data: bytes) -> None:
        if "closing" in self._holds:  # our output has ended
            return
        self.sent += len(data)
        if self.awaiting_flush and not self._answer:
            self._answer = data
        else:
            self.flush()
            if not self.transport.is_closing():
                self.transport.write(data)

    def flush(self) -> None:
        answer, self._answer, self.awaiting_flush = self._answer, b"", False
        if answer and not self.transport.is_closing():
            try:
                self.transport.write(answer)
            except Exception as error:
                self._fail(error)

    def hold(self, reason: str, held: bool) -> None:
        """Stop giving input to the protocol, or lift one reason for that."""
        if held:
            self._holds.add(reason)
        else:
            self._holds.discard(reason)
            self.update_reading()

    def charge(self, seconds: float) -> None:
        """Count work against the client's budget."""
        if not self.metered:
            return
        shared = self._scheduler.addresses[address_group(self.address)]
        if wait := max(self._budget.spend(seconds), shared.spend(seconds)):
            wait = max(min(wait, 1), self._scheduler.over_budget.spend(seconds))
            if "budget" not in self._holds:
                metrics.SLOWED.inc()
                self.hold("budget", True)
                self._loop.call_later(wait, self.hold, "budget", False)

    def feed(self) -> float:
        """Give the protocol one slice, and say how long it took."""
        if self._holds or not self._backlog:
            return 0
        self._last_fed = start = monotonic()
        data, self._backlog = self._backlog, b""
        if len(data) > SLICE and self.metered:
            data, self._backlog = data[:SLICE], data[SLICE:]
        try:
            self._protocol.data_received(data)
        except Exception as error:
            self._fail(error)
        self._uncharged += (cost := monotonic() - start + len(data) * BYTE)
        if self._uncharged > TURN:
            self.charge(self._uncharged)
            self._uncharged = 0.0
        if self.congested and self.transport.get_write_buffer_size() > CLOGGED:
            self._holds.add("clogged")
        return cost

    def update_reading(self) -> None:
        """Queue any backlog to be fed, and pause the socket while there is too much."""
        if self.transport.is_closing():
            return
        if self._backlog and not self._holds:
            self._scheduler.queue_slices(self)
        if self._paused != (full := len(self._backlog) > MAX_BACKLOG):
            self._paused = full
            (self.transport.pause_reading if full else self.transport.resume_reading)()

    def _fail(self, error: Exception) -> None:
        """End this connection alone, and not the turn that it shares with others."""
        logs.fault("input", error)
        self.transport.abort()

    def _buffer(self, data: bytes) -> None:
        self._backlog += data
        self.update_reading()
