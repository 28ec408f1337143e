"""SSH connections: the algorithms on offer, and the bounds on what a client may ask for."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import cast

import asyncssh

from mazehall.server.runtime import logs
from mazehall.server.terminal.terminal import Client
from mazehall.server.transport import asyncssh_private
from mazehall.server.transport.asyncssh_private import DEFERRED_COST, NONE, ZLIB, SshConnection
from mazehall.server.transport.backend import Backend
from mazehall.server.transport.channel import Channel
from mazehall.server.transport.folder import HeldFiles, held_files
from mazehall.server.transport.link import Link, Service
from mazehall.server.transport.login import Authenticator

MAX_CHANNELS = 4
MAX_REFUSED_LOGINS = 100  # an admin's SSH key may come late in a full agent
WINDOW, ADMIN_WINDOW = 8 << 10, 256 << 10  # bytes of input that a client may send ahead
OFFER_WAIT = 1.0  # seconds for a client to list its algorithms before we list ours
VERSION = "Mazehall"
# ChaCha20 and larger Diffie-Hellman groups cost several times as much as these.
CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
ML_KEM = "mlkem768x25519-sha256"
EXCHANGES = [
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",  # for clients with no elliptic curves
]
UNUSED = "This connection runs no command, so it is closed. Mazehall forwards nothing."


class Server(Authenticator):
    """One connection's callbacks. It has none for forwarding, so the library refuses all kinds."""

    def __init__(self, backend: Backend, held: HeldFiles) -> None:
        super().__init__(backend)
        self._held_files = held
        self._channels: set[Channel] = set()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        super().connection_made(conn)
        self._link: Link = conn.get_extra_info("link")
        self._link.on_deadline = partial(self._disconnect, "It took too long to log in.")

    def auth_completed(self) -> None:
        link, fingerprint = self._link, self.fingerprint
        user = self._connection.get_extra_info("username")
        admin = user.lower() == "admin" and fingerprint is not None
        self._client = Client("ssh", link.address, link.reached, user[:64], fingerprint, admin)
        link.on_deadline = partial(self._disconnect, UNUSED)
        if admin:
            link.metered = False
            logs.event("admin-login", address=link.address, key=fingerprint)

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], Channel] | bool:
        self._link.charge(DEFERRED_COST)
        # The library stops counting a channel that the client has closed, even if it is still busy.
        if len(self._channels) >= 2 * MAX_CHANNELS:
            return False
        window = ADMIN_WINDOW if self._client.admin else WINDOW
        session = Channel(self._backend, self._link, self._client, self._channels, self._held_files)
        return self._connection.create_server_channel(window=window), session

    def _disconnect(self, message: str) -> None:
        self._connection.disconnect(asyncssh.DISC_CONNECTION_LOST, message)


def service(backend: Backend, host_keys: list[asyncssh.SSHKey]) -> Service:
    asyncssh_private.API.check()
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=partial(Server, backend, held_files()),
        server_host_keys=host_keys,
        server_version=VERSION,
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        accept_env=["LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"],
        login_timeout=0,  # the link's own deadline also covers a client that opens no channel
        max_sessions=MAX_CHANNELS,
        max_auth_tries=MAX_REFUSED_LOGINS,
        compression_algs=[NONE.decode(), ZLIB.decode()],
        encryption_algs=CIPHERS,
        kex_algs=EXCHANGES,
    )
    with suppress(ValueError):  # not every build of `cryptography` has ML-KEM
        options = asyncssh.SSHServerConnectionOptions(options, kex_algs=[ML_KEM, *EXCHANGES])

    def connection(link: Link) -> asyncio.Protocol:
        made = SshConnection(options, link, OFFER_WAIT)
        made.set_extra_info(link=link)
        return cast(asyncio.Protocol, made)

    # It needs no nudge, since a channel's window keeps a flood of keys out of the socket.
    return Service("ssh", connection, _refusal, half_closes=False, nudge=b"")


def _refusal(message: str) -> bytes:
    """A greeting and a disconnect packet, which clients show and which needs no key exchange."""
    text = message.encode()
    reason = asyncssh.DISC_TOO_MANY_CONNECTIONS.to_bytes(4)
    payload = b"\x01" + reason + len(text).to_bytes(4) + text + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    packet = bytes([padding]) + payload + bytes(padding)
    return f"SSH-2.0-{VERSION}\r\n".encode() + len(packet).to_bytes(4) + packet
