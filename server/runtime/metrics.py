"""Prometheus metrics and the health check, on a port of their own."""

import asyncio
from collections.abc import Callable
from typing import cast

from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

CONNECTIONS = Gauge("mazehall_connections", "Open connections", ["via"])
ACCEPTED = Counter("mazehall_connections_accepted", "Connections let in", ["via"])
REFUSED = Counter("mazehall_connections_refused", "Connections turned away", ["reason"])
WEB_REQUESTS = Counter("mazehall_web_requests", "HTTP requests answered", ["status"])
SLOWED = Counter("mazehall_slowed", "Times that a client's input was made to wait")
PLAYERS = Gauge("mazehall_players", "Players at a screen on this node")
LOBBIES = Gauge("mazehall_lobbies", "Lobbies that this node owns")
COMMANDS = Counter("mazehall_commands", "Commands run", ["command"])
RESULTS = Counter("mazehall_results", "Finished runs and rounds", ["outcome"])
JOBS = Gauge("mazehall_worker_jobs", "Jobs running or waiting", ["lane"])
TASKS = Gauge("mazehall_tasks", "Tasks on the event loop")
BUS_UP = Gauge("mazehall_bus_up", "Whether lobby messages can be sent")
LAG = Histogram(
    "mazehall_loop_lag_seconds",
    "How late a once-a-second timer fires",
    buckets=(0.002, 0.01, 0.05, 0.25, 1),
)

MAX_REQUESTS = 32  # at once; one more pushes out the oldest
MAX_REQUEST_BYTES = 8 << 10  # bytes
PATIENCE = 5.0  # seconds


class Request(asyncio.Protocol):
    """Answered from the event loop itself, so that a stuck loop fails its health check."""

    def __init__(self, healthy: Callable[[], bool], others: list[asyncio.Transport]) -> None:
        self._healthy = healthy
        self._others = others
        self._request = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline = asyncio.get_running_loop().call_later(PATIENCE, self._transport.abort)
        self._others.append(self._transport)
        if len(self._others) > MAX_REQUESTS:
            self._others.pop(0).abort()

    def data_received(self, data: bytes) -> None:
        self._request += data.replace(b"\r", b"")
        if len(self._request) > MAX_REQUEST_BYTES:
            self._transport.abort()
        elif b"\n\n" in self._request:
            self._transport.write(_response(self._request, self._healthy()))
            self._transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self._deadline.cancel()
        if self._transport in self._others:
            self._others.remove(self._transport)


def _response(request: bytes, healthy: bool) -> bytes:
    method, _, rest = request.partition(b" ")
    path = rest.partition(b" ")[0].partition(b"?")[0]
    status, kind, body = "404 Not Found", "text/plain", b"Try /metrics or /health\n"
    if path == b"/metrics":
        status, kind, body = "200 OK", CONTENT_TYPE_LATEST, generate_latest()
    elif path in (b"/health", b"/healthz"):
        status, body = ("200 OK", b"ok\n") if healthy else ("503 Unavailable", b"stopping\n")
    head = f"HTTP/1.0 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + (b"" if method == b"HEAD" else body)
