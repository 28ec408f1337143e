"""The listening sockets, and enough open files for all their connections."""

import errno
import os
import resource
import socket
from contextlib import suppress
from dataclasses import replace

from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.settings import Settings
from mazehall.server.transport.admission import SPARE
from mazehall.server.transport.link import CONGESTED, TCP_TIMEOUT_MS

BACKLOG = 1024
OTHER_FILES = 200  # descriptors for workers, the database and the like

# Connections inherit these. They notice a vanished client within about two minutes, and keep the
# kernel's queues short, so that a slow client is seen to be slow and a fast one is made to wait.
_OPTIONS = (
    (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
    (socket.SOL_SOCKET, "SO_RCVBUF", 32 << 10),
    (socket.IPPROTO_TCP, "TCP_NODELAY", 1),
    (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 60),
    (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 15),
    (socket.IPPROTO_TCP, "TCP_KEEPCNT", 4),
    (socket.IPPROTO_TCP, "TCP_USER_TIMEOUT", TCP_TIMEOUT_MS),  # keepalive covers only an idle link
    (socket.IPPROTO_TCP, "TCP_NOTSENT_LOWAT", CONGESTED),
)
HOST_OPTIONS = {"metrics": "--metrics-host", "web": "--web-host or --host"}
_ABSENT = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)


def listen(name: str, host: str, port: int) -> list[socket.socket]:
    """A socket for each of the host's addresses that this machine has. `::` covers IPv4 too."""
    sockets: list[socket.socket] = []
    try:
        _bind(
            "0.0.0.0" if host == "::" and not socket.has_dualstack_ipv6() else host, port, sockets
        )
    except (OSError, UnicodeError) as error:
        for sock in sockets:
            sock.close()
        host_option = HOST_OPTIONS.get(name, "--host")
        options = f"--{name}-port and {host_option}"
        raise Refusal(
            f"Can't listen on {host} port {port}: {_cause(error)}. See {options}."
        ) from None
    return sockets


def within_file_limit(settings: Settings) -> Settings:
    """Raise the limit on open files or, failing that, lower the cap on connections."""
    wanted = settings.max_connections + SPARE + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(OSError, ValueError, OverflowError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        if soft < wanted:
            cap = max(soft - SPARE - OTHER_FILES, soft // 4)
            logs.event("connections-capped", open_files=soft, max_connections=cap)
            return replace(settings, max_connections=cap)
    return settings


def _bind(host: str, port: int, sockets: list[socket.socket]) -> None:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    addresses = sorted({(family, address) for family, _, _, _, address in found})
    for family, address in addresses:
        try:
            sock = socket.create_server(
                address, family=family, backlog=BACKLOG, dualstack_ipv6=address[0] == "::"
            )
        except OSError as error:
            # `localhost` often names ::1 on a machine that has no IPv6.
            if error.errno in _ABSENT and (sockets or address != addresses[-1][1]):
                continue
            raise
        sockets.append(sock)
        for level, option, value in _OPTIONS:
            with suppress(AttributeError, OSError):
                sock.setsockopt(level, getattr(socket, option), value)
        if not port:
            return  # each further address would get a different port


def _cause(error: OSError | UnicodeError) -> str:
    if isinstance(error, socket.gaierror | UnicodeError) or not error.errno:
        return "No such address"
    if error.errno == errno.EACCES:
        return "Permission denied (ports below 1024 need CAP_NET_BIND_SERVICE)"
    return os.strerror(error.errno)
