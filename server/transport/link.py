"""One TCP connection, underneath SSH or telnet.

It reads any PROXY header, asks the gate, and then meters the protocol above it: a client that
costs too much processor time, or doesn't read its replies, is read more slowly or not at all.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from time import monotonic
from typing import NamedTuple, cast

from mazehall.server import logs, metrics
from mazehall.server.errors import Refusal
from mazehall.server.rates import Bucket
from mazehall.server.transport import proxy
from mazehall.server.transport.gate import Gate

SLICE = 256  # bytes given to the protocol at a time
TURN = 0.001  # seconds of work before other connections get theirs
CONGESTED = 16 << 10  # bytes unsent, past which frames are skipped
CLOGGED = 1 << 20  # bytes unsent, past which input is not read either
LINGER = 3.0  # seconds for last words to get through

# Notice a vanished client within about two minutes, and keep the kernel's queue short so that
# a slow client is seen to be slow.
_TCP_OPTIONS = {
    "TCP_KEEPIDLE": 60,
    "TCP_KEEPINTVL": 15,
    "TCP_KEEPCNT": 4,
    "TCP_NOTSENT_LOWAT": CONGESTED,
}


class Service(NamedTuple):
    name: str
    protocol: Callable[["Link"], asyncio.Protocol]
    refusal: Callable[[str], bytes]


class Link(asyncio.Protocol):
    def __init__(self, gate: Gate, service: Service) -> None:
        self.service = service
        self.address = ""
        self.reached = ""
        self.congested = False
        self.metered = True
        self.watchers: set[Callable[[], None]] = set()  # called when congestion comes or goes
        self._gate = gate
        self._protocol: asyncio.Protocol | None = None
        self._backlog = bytearray()
        self._budget = Bucket(rate=0.03, burst=0.1)  # in seconds of processor time
        self._holds = {"gate"}  # the reasons for which the protocol gets no input
        self._deadline: asyncio.TimerHandle | None = None
        self._admitted = False
        self._loop = asyncio.get_running_loop()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._gate.sockets.add(self.transport)
        peer, here = map(transport.get_extra_info, ("peername", "sockname"))
        if self._gate.overrun or not peer or not here:
            self.transport.abort()
            return
        self.reached = _plain(here[0])
        self.expire_in(self._gate.settings.login_timeout)
        address = _plain(peer[0])
        if not any(ip_address(address) in net for net in self._gate.settings.proxy_protocol):
            self._admit(address)

    def data_received(self, data: bytes) -> None:
        if "parting" in self._holds:
            if len(data) > SLICE:
                self.transport.pause_reading()
        elif self._holds or self._backlog or len(data) > SLICE:
            self._backlog += data
            if self.address:
                self._work()
            else:
                self._read_header()
        else:
            self._deliver(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._gate.sockets.discard(self.transport)
        self.expire_in(None)
        self._holds.add("lost")
        self._backlog.clear()
        if self._admitted:
            self._gate.leave(self.address)
        if protocol := self._protocol:
            self._protocol = None
            metrics.CONNECTIONS.labels(self.service.name).dec()
            logs.event("disconnect", via=self.service.name, address=self.address)
            protocol.connection_lost(error)

    def pause_writing(self) -> None:
        self._congest(True)

    def resume_writing(self) -> None:
        self._congest(False)
        self.hold("clogged", False)

    def hold(self, reason: str, held: bool) -> None:
        """Stop giving input to the protocol, or lift one reason for that."""
        if held:
            self._holds.add(reason)
            if not self.transport.is_closing():
                self.transport.pause_reading()
        elif reason in self._holds:
            self._holds.remove(reason)
            self._loop.call_soon(self._work)

    def expire_in(self, seconds: float | None) -> None:
        """Set or lift the time at which the connection is cut, whatever it is doing."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
        if seconds is not None and "lost" not in self._holds:
            self._deadline = self._loop.call_later(seconds, self.transport.abort)

    def part(self) -> None:
        """Hang up gently: closing with input unread could destroy our last words."""
        self._holds.add("parting")
        self._backlog.clear()
        self.expire_in(LINGER)
        if not self.transport.is_closing():
            self.transport.resume_reading()
            with suppress(OSError):
                self.transport.write_eof()

    def _read_header(self) -> None:
        try:
            if found := proxy.header(bytes(self._backlog)):
                address, length = found
                del self._backlog[:length]
                self._admit(_plain(address or self.transport.get_extra_info("peername")[0]))
        except ValueError:
            metrics.REFUSED.labels("proxy").inc()
            self.transport.abort()

    def _admit(self, address: str) -> None:
        self.address = address
        try:
            wait = self._gate.admit(address)
        except Refusal as refusal:
            self.transport.write(self.service.refusal(str(refusal)))
            self.part()
            return
        self._admitted = True
        if wait:
            self._loop.call_later(wait, self._start)
        else:
            self._start()

    def _start(self) -> None:
        if self.transport.is_closing():
            return
        self.transport.set_write_buffer_limits(CONGESTED)
        with suppress(OSError):
            sock = self.transport.get_extra_info("socket")
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name, value in _TCP_OPTIONS.items():
                if hasattr(socket, name):
                    sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        metrics.ACCEPTED.labels(self.service.name).inc()
        metrics.CONNECTIONS.labels(self.service.name).inc()
        logs.event("connect", via=self.service.name, address=self.address)
        self._protocol = self.service.protocol(self)
        self._protocol.connection_made(self.transport)
        self.hold("gate", False)

    def _work(self) -> None:
        """Take a turn at the backlog, and read more only when it is empty."""
        end = monotonic() + TURN
        while self._backlog and not self._holds:
            data = bytes(self._backlog[: SLICE if self.metered else None])
            del self._backlog[: len(data)]
            self._deliver(data)
            if self._backlog and monotonic() > end:
                self.hold("turn", True)
                self._loop.call_soon(self.hold, "turn", False)
        if self.transport.is_closing() or "parting" in self._holds:
            return
        if self._holds:
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()

    def _deliver(self, data: bytes) -> None:
        assert self._protocol
        start = monotonic()
        self._protocol.data_received(data)
        cost = monotonic() - start
        if (wait := self._budget.spend(cost)) and self.metered:
            metrics.SLOWED.inc()
            self.hold("budget", True)
            wait = max(min(wait, 1), self._gate.slow_lane.spend(cost))
            self._loop.call_later(wait, self.hold, "budget", False)
        if self.congested and self.transport.get_write_buffer_size() > CLOGGED:
            self.hold("clogged", True)

    def _congest(self, congested: bool) -> None:
        self.congested = congested
        for watcher in list(self.watchers):
            watcher()


def _plain(address: str) -> str:
    """An address with no zone, and in IPv4 form if it is one."""
    parsed = ip_address(address.partition("%")[0])
    return str(parsed.ipv4_mapped or parsed if isinstance(parsed, IPv6Address) else parsed)
