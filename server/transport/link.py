"""One TCP connection, underneath SSH or telnet: its PROXY header, its admission and its end.

Until a visit begins, and again once it is over, a link always has a deadline.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from time import monotonic
from typing import NamedTuple, cast

from mazehall.server.runtime import logs, metrics
from mazehall.server.runtime.errors import Refusal
from mazehall.server.transport import proxy
from mazehall.server.transport.admission import Admission
from mazehall.server.transport.meter import Meter

CONGESTED = 16 << 10  # bytes unsent, past which frames are skipped
LINGER = 3.0  # seconds for last words to get through
LAST_ANSWER = 1.5  # seconds for which we go on answering a client that has ended its input
UNANSWERED_MS = 120_000  # for which a client may leave what we send unacknowledged


class Service(NamedTuple):
    name: str
    protocol: Callable[["Link"], asyncio.Protocol]
    refusal: Callable[[str], bytes]
    half_closes: bool = True  # whether a client may end its input and still want our output


class Link(Meter):
    def __init__(self, admission: Admission, service: Service) -> None:
        super().__init__(admission.scheduler)
        self.admission = admission
        self.service = service
        self.address = ""
        self.reached = ""
        self.watchers: set[Callable[[], None]] = set()  # called when congestion comes or goes
        self.expired: Callable[[], None] | None = None  # says why we hang up, and does so
        self._holds.add("admission")
        self._congestion: set[str] = set()
        self._deadline: asyncio.TimerHandle | None = None
        self._admitted = self._started = self._ended = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.admission.sockets.add(self.transport)
        peer, here = map(transport.get_extra_info, ("peername", "sockname"))
        if self.admission.overrun or not peer or not here:
            self.transport.abort()
            return
        self.reached, self._peer = _plain(here[0]), _plain(peer[0])
        self.expire_in(self.admission.settings.login_timeout)
        if not any(ip_address(self._peer) in net for net in self.admission.settings.proxy_protocol):
            self._admit(self._peer)

    def eof_received(self) -> bool:
        """`printf KEYS | nc` is answered. A client that ends in any other way has gone."""
        if not self.service.half_closes or not self.address or "parting" in self._holds:
            return False
        if not self._ended and self._answer_due():
            self._ended = True
            self.transport.write(b"\0")  # shows as nothing, but a closed socket rejects it
            self._loop.call_later(0.02, self._answer_last)
        return self._ended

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
        protocol, self._protocol, self.expired = self._protocol, asyncio.Protocol(), None
        protocol.connection_lost(error)

    def pause_writing(self) -> None:
        self.congest("socket", True)

    def resume_writing(self) -> None:
        self.congest("socket", False)
        self.hold("clogged", False)

    def congest(self, reason: str, congested: bool) -> None:
        """Give or lift one reason why what is written now would only pile up."""
        (self._congestion.add if congested else self._congestion.discard)(reason)
        self.congested = bool(self._congestion)
        for watcher in list(self.watchers):
            watcher()

    def expire_in(self, seconds: float | None) -> None:
        """Set or lift the time at which the connection is cut, whatever it is doing."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
        if seconds is not None and "lost" not in self._holds:
            self._deadline = self._loop.call_later(seconds, self._expire)

    def allow_stalls(self, allowed: bool) -> None:
        """The kernel's limit on a client that has vanished also cuts one that pauses reading."""
        with suppress(AttributeError, OSError):  # not every system has the option
            self.transport.get_extra_info("socket").setsockopt(
                socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 0 if allowed else UNANSWERED_MS
            )

    def part(self) -> None:
        """Hang up gently: closing with input unread could destroy our last words."""
        self.flush()
        self._holds.add("parting")
        self._backlog = b""
        self.expired = None
        self.expire_in(LINGER)
        if self._ended:
            self.transport.close()
        elif not self.transport.is_closing():
            self.carry_on()
            with suppress(OSError):
                self.transport.write_eof()

    def _keep(self, data: bytes) -> None:
        self._backlog += data
        if not self.address:
            self._read_header()
        self.carry_on()

    def _read_header(self) -> None:
        try:
            if found := proxy.header(self._backlog[: proxy.MAX_HEADER]):
                address, length = found
                self._backlog = self._backlog[length:]
                self._admit(_plain(address or self._peer))
        except ValueError as error:
            metrics.REFUSED.labels("proxy").inc()
            logs.event("refused", address=self._peer, reason=error)
            self.transport.abort()

    def _admit(self, address: str) -> None:
        self.address = address
        try:
            wait = self.admission.admit(address)
        except Refusal as refusal:
            self.transport.write(self.service.refusal(str(refusal)))
            self.part()
            self.admission.see_off(self.transport)
            return
        self._admitted = True
        if wait:
            self.expire_in(wait + self.admission.settings.login_timeout)
            self._loop.call_later(wait, self._start)
        else:
            self._start()

    def _start(self) -> None:
        if self.transport.is_closing():
            return
        self._started = True
        self.transport.set_write_buffer_limits(CONGESTED)
        metrics.ACCEPTED.labels(self.service.name).inc()
        metrics.CONNECTIONS.labels(self.service.name).inc()
        logs.event("connect", via=self.service.name, address=self.address)
        self._protocol = self.service.protocol(self)
        self._protocol.connection_made(self.transport)
        self.hold("admission", False)

    def _expire(self) -> None:
        expired, self.expired = self.expired, None
        if expired:
            self.expire_in(LINGER)
            expired()
        else:
            self.transport.abort()

    def _answer_due(self) -> bool:
        waiting = self._backlog or "terminal" in self._holds
        return bool(waiting) or monotonic() - self._heard < LAST_ANSWER

    def _answer_last(self) -> None:
        if self.transport.is_closing():
            return
        if self.transport.get_extra_info("socket").getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            self.transport.abort()
        elif self._answer_due():
            self._loop.call_later(0.1, self._answer_last)
        else:
            self._expire()


def _plain(address: str) -> str:
    """An address with no zone, and in IPv4 form if it is one."""
    parsed = ip_address(address.partition("%")[0])
    return str(parsed.ipv4_mapped or parsed if isinstance(parsed, IPv6Address) else parsed)
