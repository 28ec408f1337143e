"""A running server: the hall and its listeners, from start-up to the last farewell."""

import asyncio
import errno
import gc
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from mazehall.server import upkeep
from mazehall.server.greeting import greeting
from mazehall.server.runtime import logs, metrics
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.services.maps.map_sizes import MapSizes
from mazehall.server.session.visit import GOODBYE
from mazehall.server.store import Store
from mazehall.server.transport import admin_keys, host_key, listening, socket_terminal, ssh, telnet
from mazehall.server.transport.admission import Admission
from mazehall.server.transport.backend import Backend
from mazehall.server.transport.link import Link
from mazehall.server.transport.web import http
from mazehall.server.wiring import Hall

CLUSTER_DRAIN = 180  # seconds


@dataclass
class Node:
    hall: Hall
    admission: Admission
    ports: dict[str, int]
    fingerprints: list[str]  # of the host keys, the usual one first


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Node]:
    settings = listening.within_file_limit(settings)
    async with AsyncExitStack() as stack:
        sockets = _listen(settings, stack)  # first, so that a second server touches no data
        ports = {name: found[0].getsockname()[1] for name, found in sockets.items()}
        store = open_store(settings)
        stack.callback(store.close)
        keys = host_key.load(settings, store)
        in_file = partial(admin_keys.fingerprints_in, admin_keys.file_of(settings))
        hall = Hall(settings, store, in_file, ports.get("ssh"))
        admission, visits = Admission(settings), hall.visits
        sizes = MapSizes(store, hall.catalogue, hall.workers.uploads)
        backend = Backend(
            settings, visits, hall.admins, hall.roster, hall.catalogue, hall.uploads, sizes
        )
        stack.push_async_callback(_shut_down, hall, admission)
        await hall.open()
        protocols: dict[str, Callable[[], asyncio.Protocol]] = {
            "ssh": partial(Link, admission, ssh.service(backend, keys)),
            "telnet": partial(Link, admission, telnet.service(visits)),
            "petscii": partial(Link, admission, socket_terminal.petscii_service(visits)),
            "web": partial(Link, admission, http.service(settings, visits)),
            "metrics": partial(metrics.Request, lambda: admission.open, []),
        }
        for name, found in sockets.items():
            for sock in found:
                server = await asyncio.get_running_loop().create_server(
                    protocols[name], sock=sock, backlog=listening.BACKLOG
                )
                stack.callback(server.close)
        if "metrics" in ports:
            hall.chores.spawn(upkeep.measure(hall))
        yield Node(hall, admission, ports, [key.get_fingerprint() for key in keys])


async def serve(settings: Settings) -> None:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    endings = [signal.SIGTERM, signal.SIGINT]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
        endings.append(signal.SIGHUP)
    for ending in endings:
        loop.add_signal_handler(ending, stopping.set)
    async with running(settings) as node:
        print(greeting(node.hall, node.ports, node.fingerprints), flush=True)
        gc.freeze()  # what is here now stays for good, so no collection need look at it again
        gc.set_threshold(20_000)  # frames make many objects, nearly all freed by their counts
        node.hall.chores.spawn(upkeep.sweep(node.admission))
        await stopping.wait()
        stopping.clear()
        logs.event("stopping")
        await drain(node, stopping)


async def drain(node: Node, impatient: asyncio.Event) -> None:
    """Take nobody new, and let rounds end, until the deadline or a second signal."""
    hall, settings = node.hall, node.hall.settings
    node.admission.open = False
    hall.lobbies.wind_down()
    deadline = settings.drain_timeout
    if deadline is None:
        deadline = CLUSTER_DRAIN if settings.redis_url else 0
    if deadline and hall.lobbies.in_play:
        hall.sessions.notify("This server restarts when its rounds have ended.")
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


def _listen(settings: Settings, stack: AsyncExitStack) -> dict[str, list[socket.socket]]:
    wanted = {
        "ssh": (settings.host, settings.ssh_port),
        "telnet": (settings.host, settings.telnet_port),
        "petscii": (settings.host, settings.petscii_port),
        "web": (settings.web_host or settings.host, settings.web_port),
        "metrics": (settings.metrics_host, settings.metrics_port),
    }
    return {
        name: [stack.enter_context(sock) for sock in listening.listen(name, host, port)]
        for name, (host, port) in wanted.items()
        if port is not None
    }


async def _shut_down(hall: Hall, admission: Admission) -> None:
    admission.open = False
    await hall.close(GOODBYE)
    hall.sessions.close(GOODBYE)  # of those who were on their way in
    await admission.empty(patience=1)
