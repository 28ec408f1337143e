"""One TCP connection, underneath any service: its PROXY header, its admission and its end.

Until a visit begins, and again once it is over, a link always has a deadline.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple, cast

from mazehall.server.runtime import logs, metrics
from mazehall.server.runtime.addresses import Network, is_within, normal_address
from mazehall.server.runtime.errors import Refusal
from mazehall.server.terminal.gauge import Gauge
from mazehall.server.transport import proxy
from mazehall.server.transport.admission import Admission
from mazehall.server.transport.meter import SLICE, Meter

CONGESTED = 16 << 10  # bytes unsent, past which frames are skipped
LINGER = 3.0  # seconds for our last output to arrive
HALF_CLOSED_WAIT = 1.5  # seconds for which we go on answering a client that has ended its input
NUDGE_WAIT = 2.0  # seconds between looks at whether a client that we don't read has gone
TCP_TIMEOUT_MS = 120_000  # for which a client may leave what we send unacknowledged

MakeProtocol = Callable[["Link"], asyncio.Protocol]


class Service(NamedTuple):
    """What a port speaks: how to make its protocol, and how to encode a refusal."""

    name: str
    protocol: MakeProtocol
    refusal: Callable[[str], bytes]
    half_closes: bool = True  # whether a client may end its input and still want our output
    admits_itself: bool = False  # whether the protocol starts at once, and then calls `admit`
    http_proxies: tuple[Network, ...] = ()  # which may name the client later, with no PROXY header
    nudge: bytes = b"\0"  # shows as nothing, but a closed socket rejects it


class Link(Meter):
    """A TCP connection, which starts its service's protocol once it is admitted."""

    def __init__(self, admission: Admission, service: Service) -> None:
        super().__init__(admission.scheduler)
        self.admission = admission
        self.service = service
        self.address = ""
        self.reached = ""
        self.flow_callbacks: set[Callable[[], None]] = set()  # called when output may flow
        self.gauge = Gauge(self)
        self.write_mark: Callable[[], None] | None = None  # asks the client for an answer
        self.on_deadline: Callable[[], None] | None = None  # says why we hang up, and does so
        self._holds.add("admission")
        self._congestion: set[str] = set()
        self._deadline: asyncio.TimerHandle | None = None
        self._admitted = self._started = self._half_closed = self._polling = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.admission.sockets.add(self.transport)
        peer, here = map(transport.get_extra_info, ("peername", "sockname"))
        if self.admission.overloaded or not peer or not here:
            self.transport.abort()
            return
        self.reached, self._peer = normal_address(here[0]), normal_address(peer[0])
        self.expire_in(self.admission.settings.login_timeout)
        if not is_within(self._peer, self.admission.settings.proxy_protocol):
            self._arrive(self._peer)

    def eof_received(self) -> bool:
        """`printf KEYS | nc` is answered. A client that ends in any other way has gone."""
        if not self.service.half_closes or not self.address or "closing" in self._holds:
            return False
        if not self._half_closed and self._may_still_answer():
            self._half_closed = True
            self.transport.write(self.service.nudge)
            self._loop.call_later(0.02, self._poll_half_closed)
        return self._half_closed

    def connection_lost(self, error: Exception | None) -> None:
        self.admission.forget(self.transport)
        self.expire_in(None)
        self._holds.add("lost")
        self._backlog = b""
        if self._admitted:
            self.admission.leave(self.address)
        if self._started:
            metrics.CONNECTIONS.labels(self.service.name).dec()
            logs.event("disconnect", via=self.service.name, address=self.address)
        self.write_mark = None
        protocol, self._protocol, self.on_deadline = self._protocol, asyncio.Protocol(), None
        protocol.connection_lost(error)

    def admit(self, address: str, protocol: MakeProtocol) -> None:
        """Count the client in and, when its turn comes, start a protocol. Or else refuse it."""
        self.address = address
        self._holds.add("admission")
        try:
            wait = self.admission.admit(address)
        except Refusal as refusal:
            self.write(self.service.refusal(str(refusal)))
            self.close_gently()
            self.admission.track_refused(self.transport)
            return
        self._admitted = True
        if wait:
            self.expire_in(wait + self.admission.settings.login_timeout)
            self._loop.call_later(wait, self._start, protocol)
        else:
            self._start(protocol)

    def pause_writing(self) -> None:
        self.congest("socket", True)

    def resume_writing(self) -> None:
        self.congest("socket", False)
        self.hold("clogged", False)

    def congest(self, reason: str, congested: bool) -> None:
        """Add or remove one reason why output can't be sent now."""
        (self._congestion.add if congested else self._congestion.discard)(reason)
        self.congested = bool(self._congestion)
        self._flow_changed()

    def send_mark(self) -> bool:
        if not self.write_mark or self._holds or len(self._backlog) > SLICE:
            return False
        self.write_mark()
        return True

    def mark_answered(self) -> None:
        self.gauge.answered()
        self._flow_changed()

    def hold(self, reason: str, held: bool) -> None:
        if held and self.gauge.forget_marks():
            self._loop.call_soon(self._flow_changed)
        super().hold(reason, held)

    def update_reading(self) -> None:
        super().update_reading()
        if self._paused and self._started and not self._polling:
            self._polling = True
            self._loop.call_later(NUDGE_WAIT, self._poll_unread)

    def expire_in(self, seconds: float | None) -> None:
        """Set or lift the time at which the connection is cut, whatever it is doing."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
        if seconds is not None and "lost" not in self._holds:
            self._deadline = self._loop.call_later(seconds, self._expire)

    def allow_stalls(self, allowed: bool) -> None:
        """Lift or restore the TCP timeout, which also cuts a client that only pauses reading."""
        self._set_tcp_option("TCP_USER_TIMEOUT", 0 if allowed else TCP_TIMEOUT_MS)

    def close_gently(self) -> None:
        """End our output, and discard input: closing with some unread could lose that output."""
        self.flush()
        self._holds.add("closing")
        self._backlog = b""
        self.on_deadline = None
        self.expire_in(LINGER)
        if self._half_closed:
            self.transport.close()
        elif not self.transport.is_closing():
            self.update_reading()
            with suppress(OSError):
                self.transport.write_eof()

    def _flow_changed(self) -> None:
        for callback in list(self.flow_callbacks):
            callback()

    def _buffer(self, data: bytes) -> None:
        self._backlog += data
        if not self.address:
            self._read_header()
        self.update_reading()

    def _set_tcp_option(self, name: str, value: int) -> None:
        with suppress(AttributeError, OSError):  # not every system has every option
            sock = self.transport.get_extra_info("socket")
            sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def _read_header(self) -> None:
        try:
            if found := proxy.header(self._backlog[: proxy.MAX_HEADER]):
                address, length = found
                self._backlog = self._backlog[length:]
                self._arrive(normal_address(address or self._peer))
        except ValueError as error:
            if is_within(self._peer, self.service.http_proxies):
                self._arrive(self._peer)
                return
            metrics.REFUSED.labels("proxy").inc()
            logs.event("refused", address=self._peer, reason=error)
            self.transport.abort()

    def _arrive(self, address: str) -> None:
        if self.service.admits_itself:
            self.address = address
            self._run(self.service.protocol)
        else:
            self.admit(address, self.service.protocol)

    def _start(self, protocol: MakeProtocol) -> None:
        if self.transport.is_closing():
            return
        self._started = True
        self.transport.set_write_buffer_limits(CONGESTED)
        self._set_tcp_option("TCP_NOTSENT_LOWAT", CONGESTED)  # or the kernel would take megabytes
        metrics.ACCEPTED.labels(self.service.name).inc()
        metrics.CONNECTIONS.labels(self.service.name).inc()
        logs.event("connect", via=self.service.name, address=self.address)
        self._run(protocol)

    def _run(self, protocol: MakeProtocol) -> None:
        self._protocol = protocol(self)
        self._protocol.connection_made(self.transport)
        self.hold("admission", False)

    def _expire(self) -> None:
        callback, self.on_deadline = self.on_deadline, None
        if callback:
            self.expire_in(LINGER)
            callback()
        else:
            self.transport.abort()

    def _may_still_answer(self) -> bool:
        waiting = self._backlog or "terminal" in self._holds
        return bool(waiting) or monotonic() - self._last_fed < HALF_CLOSED_WAIT

    def _poll_half_closed(self) -> None:
        if self.transport.is_closing():
            return
        if self._was_rejected():
            self.transport.abort()
        elif self._may_still_answer():
            self._loop.call_later(0.1, self._poll_half_closed)
        else:
            self._expire()

    def _poll_unread(self) -> None:
        """A client's leaving waits behind the input that we have not read."""
        self._polling = False
        if self.transport.is_closing() or not self._paused:
            return
        if self._was_rejected():
            self.transport.abort()
        else:
            self.write(self.service.nudge)
            self.update_reading()

    def _was_rejected(self) -> bool:
        sock = self.transport.get_extra_info("socket")
        return bool(sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
