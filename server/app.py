"""A running server: the hall and its listeners, from start-up to the last farewell."""

import asyncio
import errno
import os
import resource
import signal
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from mazehall.server import logs, metrics
from mazehall.server.errors import Refusal
from mazehall.server.hall.hall import Hall
from mazehall.server.session.letters import Letters
from mazehall.server.settings import Settings
from mazehall.server.store import Store, admins
from mazehall.server.transport import admin_keys, host_key, socket_terminal, ssh, telnet
from mazehall.server.transport.gate import SPARE, Gate
from mazehall.server.transport.link import Link

OTHER_FILES = 200  # descriptors for workers, the database and the like
CLUSTER_DRAIN = 180  # seconds
GOODBYE = "The server is shutting down. Thanks for playing Mazehall."


@dataclass
class Node:
    hall: Hall
    gate: Gate
    ports: dict[str, int]
    fingerprint: str


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Node]:
    settings = _within_file_limit(settings)
    async with AsyncExitStack() as stack:
        store = open_store(settings)
        stack.callback(store.close)
        key = host_key.load(settings, store)
        hall, gate = Hall(settings, store), Gate(settings)
        Letters(hall)
        stack.push_async_callback(_see_everyone_out, hall, gate)
        await hall.open()
        node = Node(hall, gate, {}, key.get_fingerprint())
        loop = asyncio.get_running_loop()
        for service, port in (
            (ssh.service(hall, key), settings.ssh_port),
            (telnet.service(hall), settings.telnet_port),
            (socket_terminal.petscii_service(hall), settings.petscii_port),
        ):
            if port is not None:
                listen = partial(loop.create_server, partial(Link, gate, service), backlog=1024)
                node.ports[service.name] = await _bind(
                    stack, listen, service.name, settings.host, port
                )
        if settings.metrics_port is not None:
            listen_for_metrics = partial(metrics.serve, healthy=lambda: gate.open)
            node.ports["metrics"] = await _bind(
                stack, listen_for_metrics, "metrics", settings.metrics_host, settings.metrics_port
            )
            _measure(hall)
        hall.ssh_port = node.ports.get("ssh")
        yield node


async def serve(settings: Settings) -> None:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(ending, stopping.set)
    async with running(settings) as node:
        print(greeting(node), flush=True)
        await stopping.wait()
        stopping.clear()
        logs.event("stopping")
        await drain(node, stopping)


async def drain(node: Node, impatient: asyncio.Event) -> None:
    """Take nobody new, and let rounds end, until the deadline or a second signal."""
    hall, settings = node.hall, node.hall.settings
    node.gate.open = False
    hall.lobbies.wind_down()
    deadline = settings.drain_timeout
    if deadline is None:
        deadline = CLUSTER_DRAIN if settings.redis_url else 0
    if deadline and hall.lobbies.in_play:
        for session in hall.sessions.values():
            session.notify("This server restarts when its rounds have ended.")
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline):
                playing = True
                while playing and not impatient.is_set():
                    playing = hall.lobbies.in_play
                    await asyncio.sleep(0.25 if playing else 2)  # time to read the results


def open_store(settings: Settings) -> Store:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(settings.data, os.W_OK | os.X_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise Refusal(
            f"Can't write to the data folder {settings.data}: {error.strerror}. See --data."
        ) from None
    return Store.open(settings.data, settings.database_url)


def greeting(node: Node) -> str:
    hall, settings = node.hall, node.hall.settings
    everywhere = settings.host in ("0.0.0.0", "::", "all")
    host, public_port = settings.public_address or (
        socket.gethostname() if everywhere else settings.host,
        None,
    )
    ways = {
        "ssh": f"ssh -p {public_port or '{}'} play@{host}",
        "telnet": f"telnet {host} {{}}",
        "petscii": f"a Commodore: {host}:{{}}",
        "metrics": f"metrics: http://{settings.metrics_host}:{{}}/metrics",
    }
    lines = ["Mazehall is open."]
    lines += [f"  {ways[name].replace('{}', str(port))}" for name, port in node.ports.items()]
    lines += [f"Host key: {node.fingerprint}", f"Data: {settings.data}"]
    if settings.host in ("localhost", "::1") or settings.host.startswith("127."):
        lines.append("Only this machine can connect. To open it to others: --host 0.0.0.0")
    if not hall.store.call(admins.listing) and not admin_keys.in_file(admin_keys.file_of(settings)):
        lines.append(
            f"Nobody is admin. To add a key: mazehall admin add KEY.pub --data {settings.data}"
        )
    return "\n".join(lines)


async def _bind(
    stack: AsyncExitStack,
    listen: Callable[[str | None, int], Awaitable[asyncio.Server]],
    name: str,
    host: str,
    port: int,
) -> int:
    try:
        # With port 0 each address would get a port of its own, so take just one.
        address = (
            "127.0.0.1" if host == "localhost" and not port else None if host == "all" else host
        )
        server = await listen(address, port)
    except OSError as error:
        cause = (
            error.strerror
            if isinstance(error, socket.gaierror) or not error.errno
            else os.strerror(error.errno)
        )
        raise Refusal(
            f"Can't listen on {host} port {port}: {cause}. See --{name}-port and --host."
        ) from None
    stack.callback(server.close)
    return int(server.sockets[0].getsockname()[1])


async def _see_everyone_out(hall: Hall, gate: Gate) -> None:
    gate.open = False
    await hall.close(GOODBYE)
    await gate.empty(patience=1)


def _within_file_limit(settings: Settings) -> Settings:
    """Raise the limit on open files or, failing that, lower the cap on connections."""
    wanted = settings.max_connections + SPARE + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(OSError, ValueError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        if soft < wanted:
            most = max(soft - SPARE - OTHER_FILES, soft // 4)
            logs.event("connections-capped", open_files=soft, max_connections=most)
            return replace(settings, max_connections=most)
    return settings


def _measure(hall: Hall) -> None:
    metrics.PLAYERS.set_function(lambda: len(hall.sessions))
    metrics.LOBBIES.set_function(lambda: len(hall.lobbies.owned))
    metrics.BUS_UP.set_function(lambda: hall.bus.up)
    for lane in hall.workers.lanes:
        metrics.JOBS.labels(lane.name).set_function(partial(getattr, lane, "jobs"))
    hall.chores.spawn(metrics.watch_lag())
