"""Prometheus metrics and the health check, on a port of their own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

CONNECTIONS = Gauge("mazehall_connections", "Open connections", ["via"])
ACCEPTED = Counter("mazehall_connections_accepted", "Connections let in", ["via"])
REFUSED = Counter("mazehall_connections_refused", "Connections turned away", ["reason"])
SLOWED = Counter("mazehall_slowed", "Times that a client's input was made to wait")
PLAYERS = Gauge("mazehall_players", "Players at a screen on this node")
LOBBIES = Gauge("mazehall_lobbies", "Lobbies that this node owns")
COMMANDS = Counter("mazehall_commands", "Commands run", ["command"])
RESULTS = Counter("mazehall_results", "Finished runs and rounds", ["outcome"])
JOBS = Gauge("mazehall_worker_jobs", "Jobs running or waiting", ["lane"])
BUS_UP = Gauge("mazehall_bus_up", "Whether lobby messages can be sent")
LAG = Histogram(
    "mazehall_loop_lag_seconds",
    "How late a once-a-second timer fires",
    buckets=(0.002, 0.01, 0.05, 0.25, 1),
)

MOST_REQUESTS = 16  # at once


async def serve(host: str | None, port: int, healthy: Callable[[], bool]) -> asyncio.Server:
    """Answer from the event loop itself, so that a stuck loop fails its health check."""
    places = asyncio.Semaphore(MOST_REQUESTS)

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, asyncio.LimitOverrunError):
            if not places.locked():
                async with places, asyncio.timeout(5):
                    request = await reader.readuntil(b"\r\n\r\n")
                    writer.write(_response(request.partition(b" ")[2], healthy()))
                    await writer.drain()
        writer.close()

    return await asyncio.start_server(answer, host, port, limit=8192)


async def watch_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + 1
        await asyncio.sleep(1)
        LAG.observe(max(0, loop.time() - due))


def _response(target: bytes, healthy: bool) -> bytes:
    status, kind, body = "404 Not Found", "text/plain", b"Try /metrics or /health\n"
    if target.startswith((b"/metrics ", b"/metrics?")):
        status, kind, body = "200 OK", CONTENT_TYPE_LATEST, generate_latest()
    elif target.startswith((b"/health ", b"/healthz ")):
        status, body = ("200 OK", b"ok\n") if healthy else ("503 Unavailable", b"stopping\n")
    head = f"HTTP/1.0 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body
