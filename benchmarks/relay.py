"""A relay on loopback, which counts what a server sends and can be a slow or distant link.

Like a proxy or a modem's buffer it takes all that it is given, so the server's socket never fills.
"""

import asyncio
import socket
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple, cast

from benchmarks.serving import HOST

SEGMENT = 536  # bytes that arrive together, on a line with a speed


class Line(NamedTuple):
    bits_a_second: float | None = None  # each way
    round_trip: float = 0  # seconds


@dataclass
class Relay:
    line: Line
    port: int = 0
    bytes: int = 0  # from the server


class _End(asyncio.Protocol):
    """Passes what it reads to the other end, when the line would."""

    other: "_End"

    def __init__(self, relay: Relay, counted: bool) -> None:
        self._relay, self._counted = relay, counted
        self._loop = asyncio.get_running_loop()
        self._queue: deque[tuple[float, bytes]] = deque()
        self._free = 0.0  # when the line will have sent all that

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._relay.bytes += len(data) * self._counted
        speed = self._relay.line.bits_a_second
        step = SEGMENT if speed else len(data)
        for start in range(0, len(data), step):
            piece = data[start : start + step]
            self._send(piece, 8 * len(piece) / speed if speed else 0)

    def connection_lost(self, error: Exception | None) -> None:
        self._send(b"", 0)

    def _send(self, piece: bytes, seconds: float) -> None:
        self._free = max(self._free, self._loop.time()) + seconds
        self._queue.append((self._free + self._relay.line.round_trip / 2, piece))
        if len(self._queue) == 1:
            self._loop.call_at(self._queue[0][0], self._deliver)

    def _deliver(self) -> None:
        due, far = max(self._queue[0][0], self._loop.time()), self.other.transport
        while self._queue and self._queue[0][0] <= due:
            if not (piece := self._queue.popleft()[1]):
                far.close()
            elif not far.is_closing():
                far.write(piece)
        if self._queue:
            self._loop.call_at(self._queue[0][0], self._deliver)


@asynccontextmanager
async def relayed(port: int, line: Line) -> AsyncIterator[Relay]:
    """A way to that port for one client."""
    loop, relay = asyncio.get_running_loop(), Relay(line)
    near, far = _End(relay, counted=False), _End(relay, counted=True)
    near.other, far.other = far, near

    async def join(listener: socket.socket) -> None:
        client, _ = await loop.sock_accept(listener)
        server = socket.create_connection((HOST, port))
        await asyncio.gather(
            loop.connect_accepted_socket(lambda: near, client),
            loop.create_connection(lambda: far, sock=server),
        )

    with socket.create_server((HOST, 0)) as listener:
        listener.setblocking(False)
        relay.port = listener.getsockname()[1]
        joining = asyncio.create_task(join(listener))
        try:
            yield relay
        finally:
            if not joining.cancel():
                near.transport.abort()
                far.transport.abort()
